import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.games import voice_for
from rulesets.scenario.faults import FaultyScenario
from tests.rulesets.scenario.files import DUEL, HIT, played

CLEAN = DUEL + HIT


def faults(content):
    with pytest.raises(FaultyScenario) as error:
        played(content)
    return [voice_for(error.value.game, "en")(fault.words("f.toml")) for fault in error.value.faults]


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        *(CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", " \t\n")),
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
        CLEAN.replace("telvalto", "Telvalto").replace('first = "heroes"', 'first = "Heroes"'),
        CLEAN.replace('rolls."Éloïse"', "rolls.eloise").replace("1d6", "1D6"),
        f"```toml\n{CLEAN}```\n",
        CLEAN + "[expect.Nobody]\nanything = 1\n",
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_plays_the_same(saved):
    assert played(saved) == played(CLEAN)
    assert played(saved)["fighters"]["Orc"]["hp"] == 6


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("seed", "sede", "line 3, sede: This key is unknown."),
        ("npc", "pnj", "line 14, fighter[2].pnj (Orc): This key is unknown."),
        ('"1d6"', '"1d6x2"', "line 9, fighter[1].weapon.damage (Éloïse): “1d6x2”: dice can only be added"),
        ('"1d6"', '"d0"', "line 9, fighter[1].weapon.damage (Éloïse): A die has between 1 and 1000 faces."),
        ("max_hp = 10", "", "line 11, fighter[2].max_hp (Orc): This must be filled in."),
        ("max_hp = 10", "max_hp = 10\nhp = 11", "line 11, fighter[2] (Orc): Hit points (11) are above"),
        (
            "npc = true",
            'conditions = ["asleep"]',
            "line 14, fighter[2].conditions[1] (Orc): “asleep” is not one of the choices: ",
        ),
        ('"telvalto"', '"chess"', "line 1, ruleset: “chess” is not one of the choices: "),
        (
            'first = "heroes"',
            'first = "us"',
            "line 2, first: “us” is not one of the choices: heroes or monsters.",
        ),
        ("seed = 1", "[settings]\nmove = -1", "line 4, settings.move: This is too small"),
        (
            '"Éloïse" = "!',
            'Bob = "!',
            "line 18, round[1].Bob: No fighter is named “Bob”: there are Éloïse and Orc.",
        ),
        ("rolls.Orc", "rolls.Bob", "line 24, rolls.Bob: No fighter is named “Bob”"),
        (
            "defence = [",
            "defense = [",
            "line 25, rolls.Orc.defense: “defense” is not one of the choices: attack,",
        ),
        ("[4]", "[7]", "line 22, rolls.Éloïse.damage: A d6 has no face 7."),
        ("[4]", "[4.5]", "line 22, rolls.Éloïse.damage[1]: Write a whole number"),
        ('"monsters"', "monsters", "line 13: “side = monsters” is not valid TOML. Each line takes one value"),
        ('rolls."Éloïse"', "rolls.Éloïse", "line 20: “[rolls.Éloïse]” is not valid TOML. Write key = value"),
        ('"monsters"', '"monsters', 'line 13: “side = "monsters” is not valid TOML. A quote is left open.'),
        (
            "npc = true",
            "max_hp = 9",
            "line 15: “max_hp = 10” is not valid TOML. This key or table is given twice.",
        ),
        ("[5]", "[5", "line 25: “defence = [5” is not valid TOML. Check its brackets"),
    ],
)
def test_a_mistake_gives_the_file_the_place_and_the_cause(old, new, fault):
    (told,) = faults(CLEAN.replace(old, new))
    assert told.startswith(f"f.toml, {fault}")


def test_all_mistakes_are_given_at_once():
    assert [
        told.split(": ")[0] for told in faults(DUEL.replace('"Orc"', '"eloise"').replace("1d6", "d"))
    ] == [
        "f.toml, line 9, fighter[1].weapon.damage (Éloïse)",
        "f.toml, line 12, fighter[2].name (eloise)",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "ruleset: This must be filled in."),
        (b"PK\3\4\0\0x", "not a text file"),
        (b"#" * 1_000_001, "1 MB at most"),
        (b"a = " + b"[" * 5000, "nested too deep"),
        (b"a = " + b"9" * 5000, "too long"),
        (b'ruleset = "telvalto"\n[fighter]\nname = "A"', "A list is expected here."),
        (b'ruleset = "telvalto"\nfighter = [3]', "Names with their values are expected here."),
    ],
    ids=range(7),
)
def test_what_is_no_scenario_is_refused(content, cause):
    assert cause in faults(content)[0]


@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.text('[]{}"=.,-0 \nx', max_size=3))
def test_a_damaged_file_plays_or_is_refused_in_words(start, length, typo):
    damaged = CLEAN[:start] + typo + CLEAN[start + length :]
    try:
        assert played(damaged)["fighters"]
    except FaultyScenario:
        assert all(faults(damaged))
