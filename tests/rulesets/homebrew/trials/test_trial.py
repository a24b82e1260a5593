import pytest

from rulesets.homebrew import Homebrew, events
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.homebrew.trials import fights, probing
from rulesets.homebrew.trials.contenders import Contender
from rulesets.homebrew.trials.trial import try_out
from tests.rulesets.homebrew.trials.games import ANN, BOB, ENGLISH, HEAD, SWING, game_of, someone, ticking

MANA = '[[gauge]]\nname = "Mana"\nmax = "5"'
JAB = '[[action]]\nname = "jab"\neffects = [{ lose = "HP", by = "4" }]'


@pytest.fixture(autouse=True)
def _fewer_tries(monkeypatch):
    monkeypatch.setattr(fights, "RUNS", 10)
    monkeypatch.setattr(fights, "_MOST_TURNS", 400)
    monkeypatch.setattr(probing, "_MOST_TRIES", 400)


def duel(*tables, first=ANN, second=BOB, head=HEAD, **options):
    return try_out(game_of(*tables, head=head), {"A": [first], "B": [second]}, **options)


def warnings(trial):
    return [(each.certainty.value, ENGLISH(each.words)) for each in trial.findings]


def table(formula, *tests, head='[[action]]\nname = "try"'):
    """Outcomes named a, b, c…"""
    whens = (f', when = "{test}"' if test else "" for test in tests)
    outcomes = ", ".join(f'{{ name = "{name}"{when} }}' for name, when in zip("abcde", whens, strict=False))
    return f'{head}\nrolls = [{{ name = "x", formula = "{formula}" }}]\noutcomes = [{outcomes}]'


@pytest.mark.parametrize("pace", ["round", "post"])
def test_a_fight_s_length_is_in_rounds_at_either_pace(pace):
    trial = duel(JAB, head=f'pace = "{pace}"\n{HEAD}')
    assert (trial.odds.wins, set(trial.odds.lengths), trial.findings) == ({"A": 1, "B": 0}, {3}, [])
    assert [sum(isinstance(each, events.Acted) for each in told) for told in trial.sample] == [0, 2, 2, 1]
    assert "the first side always acts first" in ENGLISH(trial.notes[0])


def test_the_stronger_side_wins_and_the_seed_changes_the_sample():
    sides = {"A": [ANN], "B": [someone("Bob", might=20), someone("Cy", might=20)]}
    first, same, other = (try_out(game_of(SWING), sides, seed) for seed in (0, 0, 1))
    assert first.odds.wins["B"] >= 0.9
    assert first.sample == same.sample != other.sample


HIDDEN = "“b” never happens: whenever it holds, “a” is taken first. Move it higher."
OUT_OF_REACH = "“a” never happens: what it asks for is out of reach."


@pytest.mark.parametrize(
    ("formula", "tests", "found"),
    [
        ("1d20 + might", ["x >= 10", "x >= 18", ""], ("certain", HIDDEN)),
        ("1d20 + might", ["x >= target.guard", "target.guard + 5 < x", ""], ("certain", HIDDEN)),
        ("1d20", ["x > 3 or HP < 2", "x = 20 and might > 1", ""], ("certain", HIDDEN)),
        ("1d6", ["", "x = 6"], ("certain", HIDDEN)),
        (
            "1d6",
            ["x <= 3", "x >= 4", ""],
            ("certain", "“c” never happens: “a” or “b” always holds before it."),
        ),
        ("1d6", ["x = 7", ""], ("certain", OUT_OF_REACH)),
        ("2d6", ["x = 1", ""], ("certain", OUT_OF_REACH)),
        ("4d6kh2", ["x > 12", ""], ("certain", OUT_OF_REACH)),
        ("3d6>=7", ["x >= 1", ""], ("certain", OUT_OF_REACH)),
        ("1d6", ["x > 4 and x < 5", ""], ("certain", OUT_OF_REACH)),
        ("1d6", ["target.HP > 10", ""], ("certain", OUT_OF_REACH)),
        ("1d6 + might", ["x >= target.guard", ""], ("these_sheets", OUT_OF_REACH)),
        ("(might)d6>=5", ["x >= 3", ""], ("these_sheets", OUT_OF_REACH)),
        ("1d20", ["x >= guard", "x >= 15", ""], ("these_sheets", HIDDEN)),
        (
            "2 * 1d6",
            ["x = 7", ""],
            ("sample", "“a” did not come up once in 400 tries. It is very rare, or cannot happen."),
        ),
    ],
)
def test_an_outcome_that_never_happens_is_told_with_how_sure_that_is(formula, tests, found):
    assert warnings(duel(JAB, table(formula, *tests))) == [found]


@pytest.mark.parametrize(
    ("formula", "tests"),
    [
        ("10d10", ["x = 100", "x = 10", ""]),
        ("1d6!", ["x > 30", ""]),
        ("1d6 / 2", ["x > 1 and x < 2", ""]),
        ("1d6", ["target.HP = 0", "round > 50", "sick and x = 6", ""]),
        ("1d6 + might", ["x > 15", ""]),
    ],
)
def test_an_outcome_that_is_rare_or_needs_another_state_is_no_fault(formula, tests):
    sick = '[[condition]]\nname = "sick"\nstats = { might = 10 }'
    assert warnings(duel(JAB, sick, table(formula, *tests))) == []


def test_an_outcome_that_one_of_the_sheets_can_reach_is_no_fault():
    assert warnings(duel(JAB, table("1d6 + might", "x >= 12", ""), second=someone("Bob", might=6))) == []


def test_nights_turns_and_tests_are_checked_too():
    rules = [table("1d6", "x = 0", "", head=f"[{kind}]") for kind in ("each_turn", "rest", "active")]
    check = table("1d20 + value", "x >= difficulty", "x >= difficulty + 10", "", head="[check]")
    poison = '[[condition]]\nname = "poison"\n' + table("1d6", "x = 0", head="[condition.each_night]")
    parts = [(each.part.kind, each.part.key) for each in duel(JAB, *rules, check, poison).findings]
    assert parts == [("condition", "poison"), ("each_turn", ""), ("rest", ""), ("active", ""), ("check", "")]


@pytest.mark.parametrize(
    ("action", "certainty", "words"),
    [
        ('cost = { Mana = "6" }', "certain", "it costs more Mana than one can have"),
        ("per_fight = 0", "certain", "it is allowed 0 times a fight"),
        ('needs = "Mana > 5"', "certain", "its requirement cannot be met"),
        ('needs = "Mana < 2"\ncost = { Mana = "3" }', "certain", "cannot be met together"),
        ('amount = { name = "n", min = 3 }\ncost = { Mana = "2 * n" }', "certain", "it costs more Mana"),
        ('cost = { Mana = "3 * might" }', "these_sheets", "it costs more Mana than one can have"),
        ('amount = { name = "n", min = 3, max = "might" }', "these_sheets", "lowest amount is above"),
        ('needs = "round > 9"', "sample", "nobody came to meet its cost and its requirement"),
    ],
)
def test_an_action_that_nobody_can_afford_is_told(action, certainty, words):
    [(found, said)] = warnings(duel(JAB, MANA, f'[[action]]\nname = "spell"\n{action}'))
    assert (found, words in said) == (certainty, True), said


@pytest.mark.parametrize(
    "action",
    [
        'cost = { Mana = "5.9" }',
        'needs = "HP < 5"',
        'needs = "round = 1"',
        'technique = true\nneeds = "might > 9"',
    ],
)
def test_an_action_that_no_tactic_picks_or_that_is_another_s_technique_is_no_fault(action):
    assert warnings(duel(JAB, MANA, f'[[action]]\nname = "spell"\ntarget = "self"\n{action}')) == []


def test_a_sheet_keeps_what_it_has_gathered():
    potion = '[[gauge]]\nname = "Vials"\nmax = "9"\nstart = "0"\n'
    potion += '[[action]]\nname = "throw"\ncost = { Vials = "1" }'
    assert [each for each, _ in warnings(duel(JAB, potion))] == ["these_sheets"]
    assert warnings(duel(JAB, potion, first=Contender("Ann", Sheet(gauges={"vials": 2})))) == []


def test_a_fight_that_nobody_can_lose_is_told_for_certain():
    [(certainty, said)] = warnings(duel(JAB, head=HEAD.replace("vital = true", "")))
    assert (certainty, said[:40]) == ("certain", "Nobody can lose: no gauge puts its owner")
    assert warnings(duel(MANA, JAB.replace("HP", "Mana"))) == [
        ("certain", "Nobody can lose: no rule of a fight lowers HP.")
    ]


@pytest.mark.parametrize(
    "other",
    ['overflow = "HP"', "[victory]\nrounds = 3", '[victory]\nout = "Mana = 0"', "[victory]\nrounds = 200"],
)
def test_other_ways_to_lose_count(other):
    assert warnings(duel(MANA, other, JAB.replace("HP", "Mana"))) == []


@pytest.mark.parametrize(
    ("tables", "why"),
    [
        ([JAB.replace('"4"', '"might - 2"')], "Nobody came any nearer to losing."),
        ([MANA, JAB + '\ncost = { Mana = "5" }'], "In the end nobody was attacking"),
        ([JAB, '[each_turn]\neffects = [{ gain = "HP", by = "4" }]'], "healing keeps up with it"),
        ([MANA, JAB.replace("HP", "Mana"), '[victory]\nwins = "Mana > 5"'], "the rule for victory or defeat"),
    ],
)
def test_a_fight_that_never_ends_is_told_with_its_likely_cause(tables, why):
    trial = duel(*tables)
    [(certainty, said)] = warnings(trial)
    assert said.startswith("100% of the fights were still going after 100 rounds.")
    assert (certainty, why in said, trial.odds.stalemate) == ("sample", True, 1)


def test_a_sheet_that_starts_out_of_the_fight_is_named():
    trial = duel(JAB, head=HEAD.replace('"10"', '"5 * might"'), second=someone("Bob", might=0))
    assert warnings(trial) == [("these_sheets", "Bob is out before the fight begins. Check the maxima.")]


def test_a_rule_that_passes_a_limit_is_named():
    storm = '[[action]]\nname = "storm"\neffects = [{ lose = "HP", by = "(might)d6" }]'
    [found] = duel(JAB, storm, first=someone("Ann", might=101)).findings
    assert (found.part.key, found.certainty) == ("storm", "these_sheets")
    assert ENGLISH(found.words).endswith("A roll has 100 dice at most.")


def test_a_test_that_passes_a_limit_is_named_unless_only_an_odd_stat_does_it():
    head = HEAD.replace("[stats]", "[stats]\ncoins = 500\nwit = 1\nluck = 1\ncharm = 1")
    assert warnings(duel(JAB, table("(value)d6", "", head="[check]"), head=head)) == []
    [found] = duel(JAB, table("(value + 100)d6", head="[check]"), head=head).findings
    assert (found.part.kind, ENGLISH(found.words)[:19]) == ("check", "It can pass a limit")


def test_an_initiative_that_passes_a_limit_is_named():
    trial = duel(JAB, head=f'initiative = "(might)d6"\n{HEAD}', first=someone("Ann", might=101))
    assert (trial.odds, warnings(trial)) == (
        None,
        [("these_sheets", "Ann's initiative cannot be rolled. A roll has 100 dice at most.")],
    )


def test_a_trial_stops_when_its_time_is_up_and_says_so():
    trial = duel(SWING, time_used=ticking(100))
    assert (0 < trial.odds.runs < 10, trial.complete) == (True, False)
    trial = duel(SWING, time_used=lambda: 2)
    assert (trial.odds, ENGLISH(trial.notes[0])[:42]) == (None, "There was no time to finish a single fight")


def test_a_game_whose_single_turn_could_outlast_the_time_is_not_fought():
    stats = "\n".join(f's{n} = "s{n - 1} + s{n - 1}"' for n in range(1, 11))
    spell = 'amount = { name = "n" }\nneeds = "s10 > 0 and n = 1"\neffects = [{ lose = "HP", by = "n" }]'
    spells = [f'[[action]]\nname = "spell {n}"\n{spell}' for n in range(10)]
    trial = duel(*spells, head=HEAD.replace("[stats]", f"[stats]\ns0 = 1\n{stats}"), time_used=ticking(3))
    assert (trial.odds, ENGLISH(trial.notes[0])[:32]) == (None, "This game's turns take too long ")


# New sheets have no mana, herb, rank or dodge: each of these is so.
SHARED_WARNINGS = {
    "cooldowns": ["attack"],
    "dungeon": ["herbe", "second_souffle"],
    "moves-and-stamina": ["pounce"],
    "weighted-stats": ["trait_de_feu"],
}


@pytest.mark.shared
def test_other_boards_games_raise_no_false_alarm(shared):
    found = {}
    for path in shared.glob("games/*/game.toml"):
        trial = try_out(Homebrew(Rules(file=path.read_text())), {"A": [ANN], "B": [BOB]})
        assert {each.certainty for each in trial.findings} <= {"these_sheets"}
        found[path.parent.name] = [each.part.key for each in trial.findings]
    assert len(found) >= 12
    assert {name: keys for name, keys in found.items() if keys} == SHARED_WARNINGS
