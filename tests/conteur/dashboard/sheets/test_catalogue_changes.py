"""Sheets keep their copy of a catalogue's row until the GM says otherwise."""

import pytest
from django.urls import reverse

from campaign.models import FormerRules
from conteur.chronicle.links import address
from tests.factories import CampaignFactory, CharacterFactory, CreatureFactory, sheet_for
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.django_db

UPDATE = "Mettre à jour les fiches cochées"


def armed(campaign, name, **own):
    dagger = dict(campaign.rules.weapons[0]) | own
    return CharacterFactory(campaign=campaign, name=name, sheet={"weapons": [dagger]})


def rules_page(campaign, **seat):
    return gm_of(campaign, **seat).open(reverse("admin:rules", args=[campaign.pk]))


def weapon_of(owner):
    owner.refresh_from_db()
    return owner.sheet.weapons[0]


def test_the_gm_is_told_which_sheets_and_updates_them_but_for_a_value_of_their_own():
    campaign = CampaignFactory()
    usual, two_handed = armed(campaign, "Aldric"), armed(campaign, "Brune", hands=2)
    enchanted, _ = armed(campaign, "Célia", damage="3d4"), CharacterFactory(campaign=campaign, name="Doran")
    goblin = CreatureFactory(campaign=campaign, sheet=sheet_for(campaign, weapons=usual.sheet.weapons))
    gm = rules_page(campaign).press("Enregistrer", rules__weapons__0__damage="1d6")
    for said in (
        "4 fiches gardent",
        "Dégâts : 1d4 → 1d6",
        "Gobelin (bestiaire)",
        "3d4 → 1d6 Cette fiche a sa",
    ):
        assert said in gm.text
    assert ("Doran" in gm.text, str(weapon_of(usual).damage)) == (False, "1d4")
    assert "3 fiches ont été mises à jour" in gm.press(UPDATE).text
    damage = [str(weapon_of(each).damage) for each in (usual, two_handed, goblin, enchanted)]
    assert (damage, weapon_of(two_handed).hands, gm.offers(UPDATE)) == (
        ["1d6", "1d6", "1d6", "3d4"],
        2,
        False,
    )
    assert Visitor().open(f"{address(campaign)}?after=start").text.count("Dégâts : 1d4 → 1d6") == 3
    assert_sheets_agree_with_the_log(campaign)


def test_the_offer_waits_and_follows_a_row_through_further_changes_and_a_renaming():
    campaign = CampaignFactory()
    first, gm = armed(campaign, "Aldric"), rules_page(campaign)
    gm.press("Enregistrer", rules__weapons__0__damage="1d6")
    campaign.refresh_from_db()
    second = armed(campaign, "Brune")
    gm.press("Enregistrer", rules__weapons__0__name="stylet").press(
        "Enregistrer", rules__weapons__0__damage="2d4"
    )
    rules_page(campaign).press(UPDATE)
    campaign.refresh_from_db()
    assert [weapon_of(first), weapon_of(second)] == [campaign.rules.weapons[0]] * 2


def test_a_remedy_follows_the_catalogue_and_keeps_its_doses():
    campaign = CampaignFactory(ruleset="tiers-age")
    hero = CharacterFactory(
        campaign=campaign, sheet={"remedies": [dict(campaign.rules.remedies[1]) | {"doses": 0}]}
    )
    rules_page(campaign).press("Enregistrer", rules__remedies__1__boxes="3").press(UPDATE)
    hero.refresh_from_db()
    assert [(each.boxes, each.doses) for each in hero.sheet.remedies] == [(3, 0)]


def test_nothing_is_offered_once_declined_nor_if_no_sheet_has_the_row_nor_to_a_playing_co_gm():
    campaign = CampaignFactory()
    hero, gm = armed(campaign, "Aldric"), rules_page(campaign)
    gm.press("Enregistrer", rules__weapons__1__damage="2d6")
    assert ("catalogue" in gm.page.select_one(".messagelist").text, FormerRules.objects.count()) == (False, 0)
    gm.press("Enregistrer", rules__weapons__0__damage="1d6")
    assert "Aldric" not in rules_page(campaign, sees_secrets=False).text
    gm.press("Les laisser toutes telles quelles")
    assert (gm.offers(UPDATE), str(weapon_of(hero).damage)) == (False, "1d4")
