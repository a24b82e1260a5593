"""Whatever a sheet holds, its export gives it back."""

import csv
import io

import pydantic
import pytest
from hypothesis import Phase, given, reject, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from campaign.models import Character
from conteur.sheets.exporting import as_post, workbook
from conteur.sheets.grids import read_grid
from conteur.sheets.headings import Headings
from conteur.sheets.planning import Plan
from conteur.sheets.records import MAX_COLUMNS
from rulesets.fight import Tactic
from rulesets.schema.kinds import Choice, Dice, Flag, Group, ListOf, Number, Table, Text
from rulesets.schema.places import value_at
from tests.factories import CampaignFactory, sheet_for
from tests.rulesets import own_game, third_game

pytestmark = pytest.mark.django_db

AWKWARD = [
    *(
        "-",
        "aucune",
        "=1+1",
        "@a",
        "12",
        "1,5",
        "007",
        "oui",
        "Total",
        "Somme",
        "Nom",
        "Force",
        "1d6",
        "dague",
    ),
    *("arc (1d6)", "épée et bouclier", "a, b; c", 'dit "le Loup"', '"cité"', "a : b", "x|y", "[b]gras[/b]"),
    *(
        "<i>a</i>",
        "**a**",
        "!attaque",
        "a  b",
        "a\xa0b",
        "e\u0301",
        "(",
        ")",
        "\\",
        "&amp;",
        "🗡",
        "'a",
        "# a",
    ),
]


def words(longest=40):
    letters = st.text("abéŒ '-,:;()\"|[]<>*_=/\\1d!&#.•", min_size=1, max_size=min(longest, 8))
    return (st.sampled_from(AWKWARD) | letters).map(lambda text: text[:longest].strip()).filter(bool)


def values_of(kind):
    match kind:
        case Number():
            low, high = (-99 if kind.minimum is None else kind.minimum), kind.maximum or 99
            values = st.integers(low, min(high, low + 200))
        case Text():
            values = words(kind.longest or 40) | (st.nothing() if kind.shortest else st.just(""))
        case Dice():
            values = st.sampled_from(["1d6", "d8", "2d4+1", "1d6+1d4-2", "3"])
        case Flag():
            values = st.booleans()
        case Choice():
            values = st.sampled_from(kind.options)
        case ListOf():
            values = st.lists(values_of(kind.item), max_size=3, unique=isinstance(kind.item, Choice))
        case Table():
            names = st.sampled_from(kind.keys) | (words() if kind.open else st.nothing())
            values = st.dictionaries(names, values_of(kind.value), max_size=3)
        case Group():
            values = st.fixed_dictionaries({each.key: values_of(each.kind) for each in kind.shown})
    return values | st.none() if kind.optional else values


@st.composite
def characters(draw, campaign):
    game, fields = campaign.game, draw(values_of(campaign.game.sheet_schema))
    for ceiling in game.ceilings:
        *above, last = ceiling.value
        holder = fields[above[0]] if above else fields
        holder[last] = min(holder[last], value_at(fields, ceiling.top))
    character = Character(
        campaign=campaign,
        name=draw(words()),
        player_name=draw(words() | st.just("")),
        nicknames=draw(words() | st.just("")),
        gender=draw(st.sampled_from("mfx")),
        fallback_tactic=draw(st.sampled_from(["", *Tactic])),
        **{flag: draw(st.booleans()) for flag in FLAGS},
    )
    try:
        character.sheet = game.sheet_type.model_validate(fields)
    except pydantic.ValidationError:
        reject()
    return character


FLAGS = ("npc", "shown", "retired")
POSTED = ("name", "player_name", "nicknames", "gender", "npc", "retired")


def as_csv(content, language):
    """As a spreadsheet program saves the workbook in that language."""
    writer = csv.writer(text := io.StringIO(), delimiter=";" if language == "fr" else ",")
    writer.writerows(load_workbook(io.BytesIO(content)).active.values)
    return text.getvalue().encode("utf-8-sig")


def imported(campaign, content):
    plan = Plan(campaign, read_grid(content, Headings(campaign.game)))
    assert (plan.batch.unread, plan.batch.worded_remarks) == ([], [])
    for each in plan.sheets:
        vars(each.owner).update(each.columns)
        each.owner.sheet = each.read.sheet
    return [each.owner for each in plan.sheets]


def whole(character, columns=(*POSTED, *FLAGS, "fallback_tactic")):
    return {column: getattr(character, column) for column in columns}, character.sheet


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["telvalto", "tiers-age", own_game.PATH, third_game.PATH])
def test_an_export_in_any_form_and_language_gives_the_same_characters_in_an_empty_campaign(ruleset, request):
    if "." in ruleset:
        request.getfixturevalue("settings").CONTEUR_RULESETS = [ruleset]
    campaign = CampaignFactory(ruleset={own_game.PATH: "own", third_game.PATH: "brawl"}.get(ruleset, ruleset))

    @settings(max_examples=6, phases=[Phase.generate])
    @given(characters(campaign))
    def check(character):
        for language in ("fr", "en"):
            content = workbook([character], language)
            for file in (content, as_csv(content, language)):
                assert [whole(each) for each in imported(campaign, file)] == [whole(character)]
            [posted] = imported(campaign, as_post(character, language).encode())
            assert whole(posted, POSTED) == whole(character, POSTED)

    check()


@pytest.mark.parametrize("text", ["Total", "a :arrow: b", "a —1", "[b a=1]c", "[b:1]c", "<?a>"])
def test_a_text_that_looks_like_markup_or_a_total_comes_back(text):
    campaign = CampaignFactory()
    hero = Character(campaign=campaign, name=text, player_name=text)
    hero.sheet = sheet_for(campaign)
    for file in (workbook([hero], "fr"), as_post(hero, "fr").encode()):
        assert [whole(each) for each in imported(campaign, file)] == [whole(hero)]


def test_a_choice_that_ends_in_an_ornament_comes_back_from_a_post(settings):
    settings.CONTEUR_RULESETS = [own_game.PATH]
    campaign = CampaignFactory(ruleset="own")
    hero = Character(campaign=campaign, name="Aldric")
    hero.sheet = campaign.game.sheet_type.model_validate({})
    assert "{sacré}" in (post := as_post(hero, "fr"))
    assert [each.sheet for each in imported(campaign, post.encode())] == [hero.sheet]


def test_more_skills_than_an_import_takes_columns_come_back():
    campaign = CampaignFactory()
    hero = Character(campaign=campaign, name="Aldric")
    hero.sheet = sheet_for(campaign, skills={f"art {rank}": rank % 9 for rank in range(MAX_COLUMNS)})
    assert [whole(each) for each in imported(campaign, workbook([hero], "fr"))] == [whole(hero)]
