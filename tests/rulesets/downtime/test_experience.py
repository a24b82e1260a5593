import pytest

from tests.rulesets.downtime.village import EVERY_GAME, days


@EVERY_GAME
@pytest.mark.parametrize(
    ("line", "gains"),
    [
        ("!xp Ysolde 50", (50, 0)),
        ("!xp Ysolde +50 xp : belle scène", (50, 0)),
        ("!xp 50 pour Bram", (0, 50)),
        ("!xp Ysolde, Bram 20", (20, 20)),
        ("!xp tout le monde 20", (20, 20)),
        ("!xp 20", (20, 20)),
        ("!donne 5 XP à Ysolde et Bram", (5, 5)),
        ("!xp Bram 9\n!xp Bram -4", (0, 5)),
    ],
)
def test_the_gm_gives_experience(game, line, gains):
    told = days(game, {"MJ": line}, Orc={})
    assert (told.refused, told["Ysolde"]["xp"], told["Bram"]["xp"], told["Orc"]["xp"]) == ([], *gains, 0)


@pytest.mark.parametrize(
    ("author", "line", "cause"),
    [
        ("Bram", "!xp Bram 50", "Only the GM can give this order."),
        ("MJ", "!xp Bram", "Give a name and a number, as in !xp NAME 50."),
        ("MJ", "!xp tous -1", "Ysolde has only 0 XP."),
        ("Bram", "!dépense 11 xp : Force", "Bram has only 10 XP."),
        ("Bram", "!dépense 5 xp", "Say how much and on what, as in !spend 50 XP: dodge +1."),
        ("Bram", "!dépense 5 xp : Force +500", "“Force” cannot go that high."),
    ],
)
def test_what_is_refused(author, line, cause):
    told = days("telvalto", {author: line}, Bram={"xp": 10})
    assert (told.refused, told["Bram"]["xp"]) == ([cause], 10)


def spent(game, purpose, answer="oui", **sheet):
    posts = {"Bram": f"!dépense 30 xp {purpose}\n!actif", "MJ": f"!arbitre Bram {answer}" * bool(answer)}
    return days(game, posts, Bram={"xp": 50, **sheet})


@pytest.mark.parametrize(
    ("game", "purpose", "read", "value"),
    [
        ("telvalto", ": Force +1", lambda sheet: sheet.force, 1),
        ("telvalto", "en esquive", lambda sheet: sheet.skills, {"dodge": 1}),
        ("telvalto", "pour +2 en natation", lambda sheet: sheet.skills, {"natation": 2}),
        ("tiers-age", ": Grâce +1", lambda sheet: sheet.traits.grace, "d10"),
        ("tiers-age", "pour monter la parade", lambda sheet: sheet.skills, {"parry": 1}),
        ("tiers-age", ": 1 case de fatigue", lambda sheet: sheet.boxes.fatigue, 5),
        ("own.toml", ": force +2", lambda sheet: sheet.stats["force"], "3"),
    ],
)
def test_approved_spending_changes_the_sheet(game, purpose, read, value):
    told = spent(game, purpose)
    assert (read(told.sheet("Bram")), told["Bram"]["xp"]) == (value, 20)


@EVERY_GAME
@pytest.mark.parametrize(("answer", "left"), [("", 50), ("non", 50), ("oui", 20)])
def test_nothing_is_spent_without_the_gms_yes(game, answer, left):
    told = spent(game, "pour apprendre à voler", answer)
    assert (told["Bram"]["xp"], len(told.awaited)) == (left, not answer)
    assert told.says("The GM will change the sheet.") == (answer == "oui")


def test_a_raised_maximum_is_no_wound():
    assert spent("telvalto", ": PV +5", hp=12)["Bram"]["hp"] == 17
    assert spent("own.toml", ": PV +5", gauges={"PV": 12})["Bram"]["gauges"] == {"PV": 17}
