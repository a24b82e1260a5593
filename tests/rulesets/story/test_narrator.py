import re
from dataclasses import replace
from functools import cache

import pytest

from campaign.games import voice_for
from rulesets import common_events, engine
from rulesets.conditions import Condition
from rulesets.fight import Entrant
from rulesets.people import Article, Person
from rulesets.story.beats import Outcome
from rulesets.story.health import bar
from rulesets.story.narrator import MOST_NUMBERS, Narrator
from rulesets.story.own_sentences import OwnSentence
from rulesets.story.runs import text_of
from rulesets.telvalto import events as telvalto
from tests.rulesets.story.melees import FOES, HEROES, KEYS, game_and_rules, narrator_for, rounds
from tests.rulesets.third_game import Brawl

NAMES = re.compile("|".join(map(re.escape, HEROES | FOES)), re.IGNORECASE)


@cache
def played(key, *, hidden=True):
    return [each for seed in range(3) for each in rounds(key, seed, hidden=hidden)]


def shown(telling):
    return "\n".join(map(text_of, (*telling.story, *telling.health, telling.ending))).replace("\xa0", " ")


def sums_in(text):
    return sorted(re.findall(r"\d+ \(\d*d\d+[^)]*\)", text))


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("key", KEYS)
def test_four_against_five_shows_few_numbers_and_each_sum_once_in_the_fold(key, hidden):
    narrator = narrator_for(key)
    plain = voice_for(game_and_rules(key)[0], "fr")
    for events, end in played(key, hidden=hidden):
        telling = narrator.round(events, end, "seed")
        assert len(re.findall(r"\d+", NAMES.sub("", shown(telling)))) <= MOST_NUMBERS
        assert sums_in(shown(telling)) == []
        assert sums_in("\n".join(telling.rolls)) == sums_in("\n".join(plain.tell(events)))


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("key", KEYS)
def test_every_line_is_a_whole_sentence_with_no_slip_of_grammar(key, language):
    narrator = narrator_for(key, language)
    slips = r"[{}*\ufdd0-\ufdef]|  |\.\.| [,.]|^[a-zé]"
    slips += r"|\b(?:de|à) les? |\b(?:de|le|la) [aeioué]|(?i:dégâts|damage) ?: −"
    for events, end in played(key):
        telling = narrator.round(events, end, "seed")
        assert [line for line in map(text_of, telling.story) if not line.endswith((".", "!", "»"))] == []
        whole = "\n".join([shown(telling), *telling.rolls]).replace("\xa0", " ")
        assert re.findall(slips, whole.replace("Vharn le ", ""), re.MULTILINE) == []


@pytest.mark.parametrize("key", KEYS)
def test_whoever_is_hurt_is_named_in_the_story(key):
    for events, end in played(key):
        story = "\n".join(map(text_of, narrator_for(key).round(events, end, "seed").story)).lower()
        hurt = {each.who.name.lower() for each in events if isinstance(each, common_events.Hurt)}
        assert [name for name in hurt if name not in story] == []


def test_the_seed_alone_chooses_the_words():
    events, end = played("telvalto")[0]
    tellings = [narrator_for("telvalto").round(events, end, seed) for seed in "aabcd"]
    assert (tellings[0] == tellings[1], len(set(map(shown, tellings)))) == (True, 4)
    assert len({(tuple(each.rolls), tuple(each.health)) for each in tellings}) == 1


def test_a_blow_that_fells_a_hidden_foe_does_not_say_how_little_it_had_left():
    def tell(events, end):
        return narrator_for("telvalto").round(events, end, "seed")

    felling = [
        each for each in played("telvalto") if any(isinstance(event, telvalto.Defeated) for event in each[0])
    ]
    assert felling
    for events, end in felling:
        other = [
            replace(each, amount=99) if isinstance(each, common_events.Hurt) else each for each in events
        ]
        assert tell(events, end) == tell(other, end)
        assert not re.search(
            r"\d",
            NAMES.sub("", str([*map(text_of, tell(events, end).health[len(HEROES) :])])).replace("\\xa0", ""),
        )


def test_a_guess_at_a_name_is_no_part_of_the_story():
    events, end = played("telvalto")[0]
    guessed = [common_events.NameGuessed("Vharn", "Vharn le Nécromant")] * 2
    assert narrator_for("telvalto").round([*guessed, *events], end, "s") == narrator_for("telvalto").round(
        events, end, "s"
    )


def test_many_failed_attacks_share_a_sentence_unless_the_gm_wrote_for_them():
    events, end = next(
        each
        for each in played("telvalto")
        if sum(isinstance(event, telvalto.Missed) for event in each[0]) == 3
    )
    own = [OwnSentence(Outcome.DODGE, "{cible} danse hors de portée de {qui}")]
    usual, theirs = (shown(narrator_for("telvalto", own=each).round(events, end, "s")) for each in ((), own))
    assert (len(re.findall("D'autres .* contre ", usual)), theirs.count("danse hors de portée")) == (1, 3)


@pytest.mark.parametrize(
    ("fates", "ending"),
    [
        ("defeated defeated", "Le combat est terminé : Aldric l'emporte."),
        ("fled fled", "Le combat s'arrête là : le loup et l'ogre ont pris la fuite."),
        ("dead fled", "Le combat est terminé : Aldric tient le terrain, mais l'ogre a réussi à fuir."),
        ("gave_up gave_up", "Le combat s'achève sur un abandon : Aldric l'emporte."),
    ],
)
def test_an_escape_is_no_victory_even_in_a_game_that_tells_no_story_of_its_own(fates, ending):
    game = Brawl()
    foes = [
        Entrant(Person(name, name, hidden=True), game.sheet_type(), "b", conditions=(Condition(fate),))
        for name, fate in zip(("Loup", "Ogre"), fates.split(), strict=True)
    ]
    end = engine.gather(
        game, game.rules_type(), [Entrant(Person("A", "Aldric"), game.sheet_type(), "a"), *foes]
    )
    end.over, end.winner = True, "a"
    narrator = Narrator(game, voice_for(game, "fr"), lambda person: Article.GUESSED)
    telling = narrator.round([common_events.FightWon("a")], end, "s")
    assert (text_of(telling.ending).replace("\xa0", " "), telling.story, telling.rolls) == (ending, [], [])


def test_a_bar_is_only_full_for_the_unhurt_and_only_empty_at_nothing():
    assert [bar(share).count("█") for share in (0, 0.01, 21 / 26, 0.99, 1)] == [0, 1, 8, 9, 10]
