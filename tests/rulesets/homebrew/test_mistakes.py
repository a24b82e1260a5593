import unicodedata

import pytest
from pydantic import ValidationError

from campaign.games import voice_for
from rulesets.homebrew import Homebrew, file
from rulesets.homebrew.faults import FaultyGame
from rulesets.text.validation import faults
from tests.rulesets.homebrew.tourney import TOURNEY, fight, game_of
from tests.rulesets.voices import plain

ENGLISH, FRENCH = (voice_for(Homebrew(), language) for language in ("en", "fr"))
NO_DICE = "No dice can be rolled here. Name the roll first"
CHAIN = "".join(f's{n} = "s{n + 1} + s{n + 1}"\n' for n in range(12)) + "s12 = 1\n"


def mistakes(text):
    with pytest.raises(FaultyGame) as raised:
        file.read(text)
    assert all(FRENCH(each.cause) != ENGLISH(each.cause) for each in raised.value.faults)
    return [ENGLISH(each.words("game")) for each in raised.value.faults]


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        (
            "touche >= cible.garde",
            "2d6 >= 7",
            "action[1].outcomes[1].when: No dice can be rolled here, and 2d6",
        ),
        ("touche >= cible.garde", "cible.arme > 2", f"action[1].outcomes[1].when: {NO_DICE}"),
        ("touche >= cible.garde", "destin", f"action[1].outcomes[1].when: {NO_DICE}"),
        ("cooldown = 1", 'needs = "arme"', f"action[3].needs: {NO_DICE}"),
        ("2 * puissance", "1d4", f"action[2].cost.Mana: {NO_DICE}"),
        ('max = "6"', 'max = "arme"', f"gauge[2].max: {NO_DICE}"),
        ('max = "6"', 'max = "6"\nstart = "1d6"', f"gauge[2].start: {NO_DICE}"),
        ("cible.élément = eau", "arme", f"action[2].effects[1].by: {NO_DICE}"),
        ("2 * puissance", "cible.force", "action[2].cost.Mana: There is no target here."),
        ("arme + force", "arme + forse", "effects[1].by: “forse” is unknown. Did you mean force?"),
        ("cible.élément", "cible.elemant", "“cible.elemant” is unknown. Did you mean cible.élément?"),
        ("1d20 + force +", "1d20 + touche +", "rolls[1].formula: “touche” is not rolled yet. Move its roll"),
        (
            'gain = "PV", by = "5"',
            'gain = "PW", by = "5"',
            "effects[1].gain: “PW” is unknown. Did you mean PV?",
        ),
        (
            "force = -2",
            '"agilité" = -2',
            "condition[3].stats.agilité: “agilité” is unknown. There are: force,",
        ),
        ("cooldown", "cooldwon", "action[3].cooldwon: “cooldwon” is unknown. Did you mean cooldown?"),
        ('name = "Mana"', 'name = "Force"', "gauge[2].name: “Force” is used twice."),
        (
            "rolls = [",
            'rolls = [{ name = "PV", formula = "1" }, ',
            "action[1].rolls[1].name: “PV” is used twice.",
        ),
        ('name = "pari"', 'name = "Venin"', "action[5].name: “Venin” is used twice."),
        ('name = "pari"', 'name = "venin+"', "action[5].name: Orders could not tell “venin+” from"),
        ('"roulade"', '"attaque"', "defence[2].words[1]: “attaque” is used twice."),
        ("garde = 10", "garde = 10\nOr = 3", "stats.Or: Formulas cannot use “Or” as a name."),
        ("garde = 10", "garde = 10\nround = 3", "stats.round: “round” is used twice."),
        ('"1d6"', '"sang-froid"\nsang-froid = 1', "stats.arme: “sang” is unknown. Did you mean sang_froid?"),
        (
            '"1d6"',
            '"1d6"\n"sang froid" = 1\nx = "2 * Sang Froid"',
            "stats.x: In a formula, “sang froid” is written sang_froid.",
        ),
        (
            '[[gauge]]\nname = "PV"\nmax = "20"',
            'x = "cible.force"\n[[gauge]]\nname = "PV"\nmax = "x"',
            "gauge[1].max: There is no target",
        ),
        ('by = "5"', 'by = "max(1,5)"', "“1,5” can be read in two ways."),
        ("force = 2", 'force = "force + 1"', "stats.force: A value cannot depend on itself: force → force."),
        (
            'max = "6"',
            'max = "Mana.max"',
            "gauge[2].max: A value cannot depend on itself: Mana.max → Mana.max.",
        ),
        ('max = "6"', 'max = "6"\noverflow = "Mana"', "gauge[2].overflow: An overflow cannot lead back"),
        ('"1d6"', '"1d0"', "stats.arme: A die has between 1 and 1000 faces."),
        ('"1d6"', '"1d(2 - 2)"', "stats.arme: A die has between 1 and 1000 faces."),
        ('"1d6"', '"1d1!"', "stats.arme: This die would be rolled again for ever"),
        ('"1d6"', '"101d6"', "stats.arme: A roll has 100 dice at most."),
        ('by = "5"', f'by = "{"+".join(["100d6"] * 11)}"', "This rolls more than 1000 dice"),
        ('by = "5"', f'by = "{"1+" * 300}1"', "A formula has 500 characters at most."),
        ('by = "5"', f'by = "{"(" * 30}1{")" * 30}"', "Brackets go 20 deep at most."),
        ('by = "5"', 'by = "si(sonné; 99999 * 99999; 1)"', "A number goes past 1000000000"),
        ("force = 2\n", f"force = 2\n{CHAIN}", "stats.s0: This takes too many steps to work out."),
        ('name = "pari"', 'name = "État"', "action[5].name: “État” is an order that Conteur keeps"),
        ('name = "pari"', 'name = "pari"\nwords = ["roll"]', "action[5].words[1]: “roll” is an order that"),
        (', by = "5"', "", "action[6].effects[1]: Say by how much the gauge changes"),
        ('turns = "2"', 'turns = "2", days = "1"', "action[4].effects[1]: A condition lasts in turns, or"),
        (
            "{who} trébuche",
            "{whom} trébuche",
            "die[1].faces[1].says: “{whom}” is unknown. Did you mean {who}?",
        ),
        ('["feu", "eau"]', '["mage", "eau"]', "“mage” must have the same place in every list."),
        ("force = 2", "force = true", "stats.force: Write a number, a formula, or a list"),
        ("force = 2", "force = nan", "stats.force: A number goes past"),
        ('target = "ally"', 'target = "allies"', "action[6].between_fights: Only an action on oneself or"),
        ('target = "ally"', 'target = "friend"', "action[6].target: This is not one of the choices"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_line_its_place_and_its_remedy(right, wrong, said):
    assert right in TOURNEY
    [found] = mistakes(TOURNEY.replace(right, wrong, 1))
    assert said in found
    assert found.startswith("game, line ")


def test_all_the_mistakes_come_at_once():
    found = mistakes(TOURNEY.replace("arme + force", "arme + forse").replace('"1d4"', '"1d4 + fievre"'))
    assert [each.partition(": ")[0].rpartition(", ")[2] for each in found] == [
        "action[1].outcomes[1].effects[1].by",
        "rest.effects[1].by",
    ]


def test_accents_saved_apart_from_their_letters_make_the_same_game():
    assert file.read(unicodedata.normalize("NFD", TOURNEY)).definition == file.read(TOURNEY).definition


def test_a_file_past_the_limit_is_refused():
    assert mistakes(TOURNEY + "#" * 100_000) == ["game: A game takes 100 KB at most."]


@pytest.mark.parametrize(
    ("stats", "place", "said"),
    [
        ({"garde": "1d6"}, "garde", "The game reads this stat where no dice can be rolled."),
        ({"force": "1 + force"}, "force", "A value cannot depend on itself"),
        ({"arme": "1d6 + fors"}, "arme", "“fors” is unknown. Did you mean force?"),
        ({"classe": "magge"}, "classe", "“magge” is unknown. Did you mean mage?"),
        ({"force": 1, "Force": 2}, "Force", "“Force” is given twice."),
        ({"force": "1,5"}, "force", "Write “1.5” for a decimal"),
        ({"froce": 2}, "froce", "“froce” is unknown. Did you mean force?"),
        ({"force": "1d(Mana.max - 6)"}, "force", "A die has between 1 and 1000 faces."),
    ],
)
def test_a_sheet_that_the_game_could_not_play_is_refused(stats, place, said):
    with pytest.raises(ValidationError) as raised:
        game_of().checked_sheet({"stats": stats})
    [(where, cause)] = faults(raised.value)
    assert (where, said in plain(ENGLISH(cause))) == (("stats", place), True)


def test_a_sheet_is_checked_as_a_target_too_and_a_form_takes_a_decimal_comma():
    game = game_of(TOURNEY.replace('by = "destin"', 'by = "1d(cible.arme)"'))
    with pytest.raises(ValidationError) as raised:
        game.checked_sheet({"stats": {"arme": 0}})
    assert [place for place, _ in faults(raised.value)] == [("stats", "arme")]
    assert game.sheet_schema.edited(None, {"stats": {"force": "1,5"}}).stats == {"force": "1.5"}


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("K.O.", "k_o"),
        ("6e sens", "_6e_sens"),
        ("Chance %", "chance"),
        ("PV (max)", "PV_max"),
        ("force d'âme", "force_d’âme"),
    ],
)
def test_a_name_may_hold_signs_and_digits(name, written):
    text = TOURNEY.replace("force = 2", f'force = "{written} + 1"\n"{name}" = 4')
    assert fight(text).round({"Ada": "!attaque"}, "Ada: action 5 1")["Orque"].levels["pv"] == 14


def test_a_stat_given_by_its_name_takes_the_place_of_its_default():
    game = game_of()
    sheet = game.checked_sheet(game.with_defaults(game.rules, {"stats": {"Élément": "eau", "FORCE": 5}}))
    assert sheet.stats == {"force": "5", "garde": "10", "classe": "guerrier", "element": "eau"}
