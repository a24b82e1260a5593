import pytest

from campaign.games import voice_for
from rulesets.people import Article, Gender, Person, Thing
from rulesets.phrases import Mistake, Phrase, Verbatim
from rulesets.story.beats import Outcome
from rulesets.story.own_sentences import OwnSentence, texts_for
from rulesets.story.runs import Stress, text_of
from rulesets.story.voice import StoryVoice
from rulesets.text.own_words import own_sentence


def voice(language="fr", article=Article.GUESSED):
    return StoryVoice(voice_for(None, language), lambda person: article if person.hidden else Article.NONE)


def npc(name, gender="m"):
    return Person(name, name, Gender(gender), hidden=True)


@pytest.mark.parametrize(
    ("name", "gender", "said"),
    [
        ("Troll", "m", "le troll|du troll|au troll|blessé"),
        ("Troll", "f", "la troll|de la troll|à la troll|blessée"),
        ("Orque", "x", "l'orque|de l'orque|à l'orque|blessé"),
        ("Araignée géante", "m", "l'araignée géante|de l'araignée géante|à l'araignée géante|blessée"),
        ("Squelette 2", "f", "le squelette 2|du squelette 2|au squelette 2|blessé"),
        ("Harpie", "x", "la harpie|de la harpie|à la harpie|blessée"),
        ("Hydre", "x", "l'hydre|de l'hydre|à l'hydre|blessée"),
        ("Ouargue", "m", "le ouargue|du ouargue|au ouargue|blessé"),
        ("Homme-Lézard", "m", "l'homme-lézard|de l'homme-lézard|à l'homme-lézard|blessé"),
        ("GRAND LOUP", "m", "le grand loup|du grand loup|au grand loup|blessé"),
        ("Capitaine Morgan", "f", "la capitaine Morgan|de la capitaine Morgan|à la capitaine Morgan|blessée"),
        ("La bête", "m", "la bête|de la bête|à la bête|blessée"),
        ("Le Borgne", "m", "Le Borgne|du Borgne|au Borgne|blessé"),
        ("Zorglub 3", "m", "le zorglub 3|du zorglub 3|au zorglub 3|blessé"),
        ("Les Orques", "f", "le groupe d'orques|du groupe d'orques|au groupe d'orques|blessé"),
        ("Ours", "m", "l'ours|de l'ours|à l'ours|blessé"),
        ("Azog", "m", "Azog|d'Azog|à Azog|blessé"),
        ("Loup le Rouge", "m", "Loup le Rouge|de Loup le Rouge|à Loup le Rouge|blessé"),
    ],
)
def test_a_creature_takes_its_article_and_its_gender(name, gender, said):
    assert voice().say("{who}|{who:de}|{who:à}|blessé{who:|e}", who=npc(name, gender)) == said


def test_the_gm_s_word_on_a_name_beats_the_guess_and_a_player_s_character_has_no_article():
    assert [
        voice(article=Article.DEFINITE).word(npc("Gloubi", "f")),
        voice(article=Article.NONE).word(npc("Ombre")),
        voice().word(Person("1", "Loup")),
        *map(voice("en").word, (npc("Cave Troll"), npc("Goblin 2"), npc("Smaug"))),
    ] == ["la gloubi", "Ombre", "Loup", "the cave troll", "Goblin 2", "Smaug"]


def test_nothing_in_a_name_or_in_a_player_s_words_makes_a_mark():
    phrase = Phrase(
        Verbatim("{who} : {text} **fin**"), who=Person("1", "**A\ufdd0"), text="**b** \ufdd0c\ufdd5{who}"
    )
    assert [(run.text, run.stress) for run in voice().line(phrase)] == [
        ("**A", Stress.NAME),
        (" : **b** c{who} ", Stress.NONE),
        ("fin", Stress.STRONG),
    ]


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("L'acier de {qui} mord {cible}", "L'acier d'Éloïse mord le troll (−3)."),
        (
            "{Qui} ouvre le flanc du {cible} avec son {arme} !",
            "Éloïse ouvre le flanc du troll avec sa hache (−3) !",
        ),
        (
            "D'un coup de {arme}, {qui:il|elle} règle son compte à { cible }.",
            "D'un coup de hache, elle règle son compte au troll (−3).",
        ),
        ("{who} crie : « Meurs, {target} ! »", "Éloïse crie : « Meurs, le troll ! » (−3)"),
        (
            "Avant que {qui} parle, le {cible} tombe. {cible:il|elle} gémit",
            "Avant qu'Éloïse parle, le troll tombe. Il gémit (−3).",
        ),
        ("{qui.__class__} {0} {qui!r} {cible}", "{qui.__class__} {0} {qui!r} le troll (−3)."),
    ],
)
def test_a_gm_s_sentence_agrees_elides_and_ends_with_its_toll(written, told):
    values = {"who": Person("1", "Éloïse", Gender.FEMININE), "target": npc("Troll"), "weapon": Thing("hache")}
    assert text_of(voice().line(own_sentence(written, toll=" (−3)", **values))) == told


@pytest.mark.parametrize(
    ("outcome", "text", "cause"),
    [
        ("wound", "{qui} frappe {victime}", "“victime” is not known"),
        ("wound", "{qui frappe {cible}", "between braces is not understood"),
        ("wound", "[color=red]{qui} frappe {cible}[/color]", "[color] would show as it is"),
        ("wound", "{qui} **frappe {cible}", "nothing closes them"),
        ("wound", "{qui} {cible:le|la} frappe", "Write {target} in it"),
        ("fall", "Quelle chute", "Write {who} in it"),
        ("death", "{qui} tue {cible}", "no target and no weapon"),
    ],
)
def test_a_sentence_that_could_not_be_told_is_refused(outcome, text, cause):
    with pytest.raises(Mistake) as refusal:
        OwnSentence(Outcome(outcome), text).check()
    assert cause in voice_for(None, "en")(refusal.value.phrase)


def test_the_sentence_that_names_the_weapon_most_closely_is_taken():
    own = [
        OwnSentence(Outcome.WOUND, "any"),
        OwnSentence(Outcome.WOUND, "armed {arme}"),
        OwnSentence(Outcome.WOUND, "sword", "Epees"),
        OwnSentence(Outcome.WOUND, "long", "épée longue"),
    ]
    weapons = (None, Thing("hache"), Thing("épée courte"), Thing("Épée longue"))
    assert [texts_for(own, Outcome.WOUND, each) for each in weapons] == [
        ["any"],
        ["any", "armed {arme}"],
        ["sword"],
        ["long"],
    ]
    assert texts_for(own, Outcome.MISS) == []
