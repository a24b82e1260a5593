import random
from itertools import product
from pathlib import Path

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.games import voice_for
from rulesets import engine
from rulesets.dice import RandomDice, ScriptedDice
from rulesets.fight import Entrant
from rulesets.homebrew import Homebrew, file, templates, trials
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.homebrew.templates import TEMPLATES
from rulesets.homebrew.templates.questions import Kind
from rulesets.homebrew.templates.template import BadAnswers
from rulesets.homebrew.trials import fights
from rulesets.homebrew.trials.action_odds import action_odds
from rulesets.homebrew.trials.contenders import lined_up
from rulesets.homebrew.trials.trial import try_out
from rulesets.people import Person
from rulesets.play import Play
from tests.rulesets.homebrew.trials.games import ANN, BOB, ENGLISH
from tests.rulesets.voices import plain

FRENCH = voice_for(Homebrew(), "fr")
DUEL = {"A": [ANN], "B": [BOB]}
WITH_DICE = [key for key in TEMPLATES if key != "free-table"]


def game_from(key, voice=FRENCH, **answers):
    template = TEMPLATES[key]
    return Homebrew(Rules(file=file.written(template.game(template.defaults(voice) | answers, voice))))


def refusals(key, **answers):
    with pytest.raises(BadAnswers) as bad:
        game_from(key, **answers)
    return {question: ENGLISH(cause) for question, cause in bad.value.causes.items()}


@pytest.mark.parametrize("key", WITH_DICE)
def test_the_default_answers_give_even_fights_of_a_few_rounds_and_no_warning(key):
    trial = try_out(game_from(key), DUEL)
    assert (trial.findings, trial.notes, trial.odds.stalemate) == ([], [], 0)
    assert 0.38 < trial.odds.wins["A"] < 0.62
    assert 3 <= trial.odds.rounds_likely <= 6


def test_at_a_free_table_every_action_waits_for_the_gm():
    game = game_from("free-table")
    trial = try_out(game, DUEL)
    assert (trial.odds, trial.findings) == (None, [])
    for key in game.system.actions:
        assert "attend l'arbitrage du MJ" in FRENCH.tell(action_odds(game, key, ANN, BOB).sample)[-1]


def variants(template):
    """Each answer offered, one at a time, with the fewest points and with the most."""
    for question in template.questions:
        bounds = (question.lowest, question.highest) if question.kind is Kind.NUMBER else ()
        if question.key == "skill" and template.key == "d100":
            bounds = (30, 90)  # Past these, sheets are meant to have their own: at 0, next to nothing hits.
        for answer, points in product((*question.choices, *bounds), (3, 1000)):
            yield {"points": points, question.key: answer}


@pytest.mark.slow
@pytest.mark.parametrize("key", WITH_DICE)
def test_any_answer_offered_gives_fights_that_end_and_no_warning(key, monkeypatch):
    monkeypatch.setattr(fights, "RUNS", 30)
    for answers in variants(TEMPLATES[key]):
        trial = try_out(game_from(key, ENGLISH, **answers), DUEL)
        assert ([ENGLISH(each.words) for each in trial.findings], answers) == ([], answers)
        # About one blow in two lands, and care undoes one of them.
        assert 2 <= trial.odds.rounds_likely <= 3 * int(answers.get("blows", 3)) + 3, answers


@pytest.mark.parametrize("key", [key for key in TEMPLATES if key != "blank"])
@pytest.mark.parametrize("voice", [FRENCH, ENGLISH], ids=["fr", "en"])
def test_a_test_can_go_either_way_and_a_week_of_rest_heals(key, voice):
    game = game_from(key, voice)
    system, dice, fight = game.system, RandomDice(random.Random(0)), lined_up(game, DUEL)
    assert (system.definition.language, [each.fails for each in system.check.outcomes]) == (
        voice.language,
        [False, True],
    )
    said = set()
    for _ in range(30):
        game.check(play := Play(game, fight, dice), play.fighters["0"], list(system.stats)[-1], None)
        said.add(play.events[-1].outcome)
    assert said == {each.name for each in system.check.outcomes}
    sheet = Sheet(gauges={next(iter(system.gauges)): 1})
    assert any(game.hurts(sheet).values())
    for _ in range(7):
        night = engine.spend_night(game, game.rules, Entrant(Person("a", "Ann"), sheet), dice, active=False)
        sheet = game.sheet_of(night.fight.fighters["a"])
    assert not any(game.hurts(sheet).values())


def test_reports_use_the_gm_s_words_in_the_campaign_s_language():
    answers = {"life": "Souffle d'âme", "attack": "Sang-froid", "defence": "Classe d'armure"}
    lines = [
        plain(voice.tell(action_odds(game_from("d20", voice, **answers), key, ANN, BOB).sample)[0])
        for voice, key in ((FRENCH, "attaque"), (ENGLISH, "attack"))
    ]
    assert lines == [
        "Ann attaque Bob. Jet : 16 (d20 : 13 + 3 Sang-froid). Le coup porte. "
        "Bob perd 7 Souffle d'âme (d12 : 7 Dégâts).",
        "Ann attacks Bob. Roll: 16 (d20: 13 + 3 Sang-froid). The blow lands. "
        "Bob loses 7 Souffle d'âme (d12: 7 Damage).",
    ]


def test_a_blank_page_has_one_vital_gauge_and_one_attack():
    system = game_from("blank").system
    assert [(each.name, each.vital) for each in system.gauges.values()] == [("PV", True)]
    assert (list(system.actions), system.afflictions, system.check) == (["attaque"], {}, None)


@pytest.mark.parametrize("skill", ["0", "100"])
def test_a_skill_starts_at_any_percentage(skill):
    assert game_from("d100", skill=skill).system.definition.stats["Combat"] == skill


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Esquive, Armure et Résistance", ["Esquive", "Armure", "Résistance"]),
        ("Dodge, Armour, and Wits", ["Dodge", "Armour", "Wits"]),
        ("Us et coutumes, Budget annuel", ["Us et coutumes", "Budget annuel"]),
        ("Us et coutumes", ["Us et coutumes"]),
    ],
)
def test_a_list_with_commas_may_end_with_and(typed, names):
    assert list(game_from("d100", stats=typed).system.definition.stats)[3:] == names


def test_the_other_answers_reach_the_game():
    game = game_from(
        "single-die", title="Le  Nord", points="100", blows="5", nights="1", care=False, pace="post"
    )
    definition = game.system.definition
    assert (definition.name, definition.pace, definition.rest.effects[0].by) == ("Le Nord", "post", "100")
    assert (definition.stats["Dégâts"], list(game.system.actions)) == ("20", ["attaque"])


@pytest.mark.parametrize(
    ("key", "answers", "cause"),
    [
        ("d20", {"stats": "Esprit, Or"}, "Formulas cannot use “Or” as a name."),
        ("d20", {"attack": "d20"}, "Formulas cannot use “d20” as a name."),
        ("d20", {"attack": "Force, Adresse"}, "Write a single name here, with no comma."),
        ("d20", {"stats": "Ruse; rusé"}, "“rusé” is used twice."),
        ("d20", {"stats": "FORCE"}, "“FORCE” is used twice."),
        ("d20", {"stats": "degats"}, "This template has its own “Dégâts” already."),
        ("d20", {"stats": "PV de base"}, "This template has its own “PV de base” already."),
        ("d20", {"stats": ",".join(f"s{n}" for n in range(31))}, "List 30 at most."),
        ("d20", {"life": " \u200b"}, "Write a name here."),
        ("d20", {"life": "x" * 41}, "Shorten this name to 40 characters."),
        ("d20", {"title": ""}, "Write a name here."),
        ("d20", {"points": "vingt"}, "Write a whole number from 3 to 1000."),
        ("d20", {"points": "0"}, "Write a whole number from 3 to 1000."),
        ("pool", {"die": "d7"}, "Choose one of the answers offered."),
        ("single-die", {"stats": " , "}, "Name one at least"),
        ("moves", {"light": "passe"}, "“passe” is an order that Conteur keeps"),
        ("moves", {"heavy": "Coup Rapide"}, "“Coup Rapide” is used twice."),
        ("moves", {"heavy": "soigne"}, "This template has its own “soigne” already."),
    ],
)
def test_a_careless_answer_is_named_at_its_question(key, answers, cause):
    [(question, said)] = refusals(key, **answers).items()
    assert (question, said[: len(cause)]) == (*answers, cause)


def test_every_mistake_is_told_at_once_and_none_is_made_up():
    assert set(refusals("d20", attack="", stats="Force, Ruse, ruse", points="")) == {
        "attack",
        "stats",
        "points",
    }
    assert set(refusals("d20", attack="", stats="Force")) == {"attack"}


def test_the_template_s_lesser_names_give_way_to_the_gm_s():
    game = game_from("opposed", attack="Attaque", defence="Parade", stats="Jet, Difficulté, Valeur")
    play = Play(game, lined_up(game, DUEL), ScriptedDice({"0": {"test": [4]}}))
    game.check(play, play.fighters["0"], "valeur", 6)
    assert play.events[-1].outcome == "réussite"
    assert try_out(game, DUEL).findings == []


_WORDS = [
    "Or",
    "round",
    "jet",
    "value",
    "PV",
    "à découvert",
    "d6",
    "succès",
    "Énergie",
    "bonus mj",
    "max",
    "x y",
]
_NAMES = st.sampled_from(_WORDS) | st.text("aé1d '’-_.,{}/ß！", max_size=6) | st.text(max_size=4)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(list(TEMPLATES.values())), st.sampled_from([FRENCH, ENGLISH]), st.data())
def test_any_name_is_refused_at_its_question_or_gives_a_game(template, voice, data):
    texts = [each.key for each in template.questions if each.kind in (Kind.NAME, Kind.NAMES, Kind.VERB)]
    answers = data.draw(st.dictionaries(st.sampled_from([*texts, "title"]), _NAMES, max_size=2))
    try:
        assert game_from(template.key, voice, **answers).system.actions
    except BadAnswers as bad:
        assert set(bad.causes) <= {*texts, "title"}  # noqa: PT017 (either end is right)


@pytest.mark.parametrize("package", [templates, trials])
def test_no_other_catalogue_speaks_over_these(package):
    catalogue = polib.pofile(str(Path(package.__file__).parent / "locale/fr/LC_MESSAGES/django.po"))
    assert [each.msgid for each in catalogue if FRENCH.translate(each.msgid) != each.msgstr] == []
