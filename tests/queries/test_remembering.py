from contextlib import suppress

import pytest
from django.db import transaction

from campaign.locking import locked
from campaign.models import Character
from queries.saving import save_all


def names(encounter):
    return [each.character.name for each in encounter.cast()]


@pytest.fixture
def fight(club):
    return club.fight(start=False)


def test_a_cast_is_read_once_under_the_lock_and_each_time_outside_it(fight, django_assert_num_queries):
    with locked(fight.campaign), django_assert_num_queries(2):
        names(fight)
        fight.campaign.clocks.update(day=2)
        names(fight)
    with django_assert_num_queries(2):
        names(fight)
        names(fight)


def renamed(club):
    hero = club["Aldric"]
    hero.name = "Brune"
    return hero


@pytest.mark.parametrize(
    ("change", "cast"),
    [
        (lambda club: renamed(club).save(), ["Brune", "Gobelin"]),
        (lambda club: save_all([renamed(club)], ["name"]), ["Brune", "Gobelin"]),
        (lambda club: Character.objects.filter(npc=False).update(name="Brune"), ["Brune", "Gobelin"]),
        (lambda club: club["Aldric"].participations.all().delete(), ["Gobelin"]),
    ],
)
def test_any_write_to_its_tables_has_it_read_again_and_so_does_undoing_that(club, fight, change, cast):
    with locked(fight.campaign):
        before = names(fight)
        with suppress(ZeroDivisionError), transaction.atomic():
            change(club)
            assert names(fight) == cast
            raise ZeroDivisionError
        assert names(fight) == before == ["Aldric", "Gobelin"]
