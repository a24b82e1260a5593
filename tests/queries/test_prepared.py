from datetime import timedelta

import pytest
from django.db.models import Exists, OuterRef

from campaign.models import Campaign, Character, Entry
from queries.prepared import prepared
from queries.saving import save_all
from tests.club import START


def named(campaign, names, part, since):
    entries = Entry.objects.filter(changes__character=OuterRef("pk"), at__gte=since)
    characters = Character.objects.filter(campaign=campaign, name__in=names).select_related("campaign")
    return (characters if part is None else characters.filter(name__contains=part)).annotate(
        is_new=Exists(entries)
    )


def seen(characters):
    return [(each.name, each.campaign.name, each.stored_sheet, each.is_new) for each in characters]


def test_it_finds_what_the_queryset_does_whatever_its_arguments(club):
    names = ["Aldric", "100% l'_ogre\\", "Brune", "%s"]
    for name in names:
        club.hero(name)
    quick = prepared(named)
    cases = [
        (club.campaign.pk, wanted, part, START + timedelta(days=days))
        for wanted in (names, names[:1], names[1:3], [])
        for part in (None, "%", "_", "\\", "'", "r")
        for days in (-1, 1)
    ]
    found = [seen(quick(*case)) for case in cases]
    assert found == [seen(named(*case)) for case in cases]
    assert {len(each) for each in found} == {0, 1, 2, 3, 4}


def test_its_queryset_is_built_once_and_its_rows_are_always_fresh(club):
    built = []
    names = prepared(
        lambda pk: built.append(1) or Campaign.objects.filter(pk=pk).values_list("name", flat=True)
    )
    assert (names(club.campaign.pk), names(0)) == ([club.campaign.name], [])
    Campaign.objects.update(name="Autre")
    assert (names(club.campaign.pk), built) == (["Autre"], [1])


def test_an_argument_by_name_is_refused():
    with pytest.raises(TypeError, match="by position"):
        prepared(named)(campaign=1)


def test_rows_are_saved_together_in_the_columns_that_are_named_alone(club, django_assert_num_queries):
    heroes = [club.hero("Aldric"), club.hero("Brune")]
    for hero in heroes:
        hero.stored_sheet, hero.away_until, hero.notes = {"of": hero.name}, START, "Not saved"
    with django_assert_num_queries(1):
        save_all(heroes, ["stored_sheet", "away_until"])
    assert list(Character.objects.values_list("stored_sheet", "away_until", "notes")) == [
        ({"of": "Aldric"}, START, ""),
        ({"of": "Brune"}, START, ""),
    ]
