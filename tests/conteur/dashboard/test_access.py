import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.models import Campaign, Character, Creature
from combat.models import Encounter
from conteur.dashboard.actions import store
from conteur.dashboard.routes import MODELS
from forumsync.models import Forum, Thread
from referee.models import Account, CampaignThread
from tests.factories import (
    AccountFactory,
    CampaignFactory,
    CampaignThreadFactory,
    CharacterFactory,
    CreatureFactory,
    EncounterFactory,
)
from tests.visitor import gm_of

MARK = "Zzyzx"


@pytest.fixture
def rival(club):
    """Every name in the club's campaign bears the mark."""
    store(club.campaign, {"name": MARK, "review": True})
    club.fight(club.hero(f"{MARK} le Preux", {"hp": 5}), name=MARK)
    club.play(f"{MARK} le Preux", f"!conteste {MARK}\n!passe")
    club.creature(f"{MARK} ailé", {"max_hp": 1})
    club.campaign.sheet_imports.create(author=MARK)
    club.campaign_thread.thread.store(title=MARK)
    Forum.objects.update(name=MARK, paused=True)
    User.objects.create(username=MARK, is_staff=True)
    return gm_of(CampaignFactory(name="Le Sud"))


def addresses():
    """Every address of the admin, filled in with the first row of its kind, and whether it names one."""
    for pattern in admin.site.get_urls():
        model = next(
            (
                each
                for each in admin.site._registry
                if str(pattern.pattern) == f"{each._meta.app_label}/{each._meta.model_name}/"
            ),
            None,
        )
        for each in getattr(pattern, "url_patterns", [pattern]):
            names = list(each.pattern.regex.groupindex)
            if not each.name or each.name in ("logout", "join", "app_list"):
                continue
            if each.name == "view_on_site":
                rows = [ContentType.objects.get_for_model(Campaign), Campaign.objects.earliest("pk")]
            else:
                models = [model or MODELS[name] for name in names if model or name in MODELS]
                rows = [each._default_manager.earliest("pk") for each in models]
            # What follows the rows names a part of a board's own game.
            parts = [1] * (len(names) - len(rows))
            yield reverse(f"admin:{each.name}", args=[*(row.pk for row in rows), *parts]), bool(rows)


def test_another_campaign_s_gm_finds_nothing_at_any_address(rival, club):
    walked = list(addresses())
    assert len(walked) > 50
    for url, names_a_row in walked:
        for query in (
            "",
            f"?campaign={club.campaign.pk}",
            f"?campaign__id__exact={club.campaign.pk}",
            "?q=zzy",
        ):
            for response in (
                rival.client.get(url + query, follow=True),
                rival.client.post(url + query, {"_action": "settings"}, follow=True),
            ):
                assert MARK.encode() not in response.content, url + query
                assert not names_a_row or response.status_code in (403, 404), url


def test_the_same_walk_does_open_pages_for_the_campaign_s_own_gm(rival, gm):
    found = [url for url, _ in addresses() if MARK.encode() in gm.client.get(url, follow=True).content]
    assert len(found) > 25


def test_nobody_gets_in_without_logging_in(rival, client):
    answers = {url: client.get(url, follow=True) for url, _ in addresses()}
    public = {url: each for url, each in answers.items() if each.request["PATH_INFO"] != "/admin/login/"}
    assert set(public) == {"/admin/sign-up/", "/admin/password/", "/admin/password/1/1/"}
    assert not any(MARK.encode() in each.content for each in public.values())


def test_an_action_cannot_reach_another_campaign_s_rows(rival, club):
    rival.open(reverse("admin:campaign_character_changelist"))
    chosen = [CharacterFactory(campaign=rival.user.campaigns.get()).pk, club[f"{MARK} le Preux"].pk]
    rival.send({"action": "travel", "_selected_action": chosen})
    assert list(Character.objects.filter(activity="active").values_list("pk", flat=True)) == chosen[:1]


@pytest.mark.parametrize(
    "query", ["combat/encounter/?seed__startswith=5", "campaign/character/?notes__contains=a"]
)
def test_a_list_cannot_be_filtered_on_a_secret(gm, query):
    assert gm.client.get(f"/admin/{query}").status_code == 400


def test_lists_make_as_many_queries_at_a_thousand_rows_as_at_ten(club, gm):
    campaign = club.campaign
    models = [Character, Creature, Encounter, Account, CampaignThread]
    samples = [
        make(campaign=campaign)
        for make in (
            CharacterFactory,
            CreatureFactory,
            EncounterFactory,
            AccountFactory,
            CampaignThreadFactory,
        )
    ]
    pages = [
        "/admin/",
        *(
            reverse(f"admin:{each._meta.app_label}_{each._meta.model_name}_changelist")
            for each in (*models, Forum, Campaign)
        ),
    ]

    def grow(numbers):
        threads = Thread.objects.bulk_create(
            Thread(forum=club.campaign_thread.thread.forum, title=str(n)) for n in numbers
        )
        for sample in samples:
            fields = {
                each.attname: getattr(sample, each.attname) for each in sample._meta.concrete_fields
            } | {"id": None}
            own = [
                {
                    "key": f"k{n}",
                    "state": "wounded",
                    "retired": n >= 50,  # Still listed, but not drawn as a box for each stranger.
                    "dice_token": f"t{n}",
                    "member_id": f"9{n}9",
                    "waiting": True,
                    "thread_id": thread.pk,
                }
                for n, thread in zip(numbers, threads, strict=True)
            ]
            type(sample).objects.bulk_create(
                type(sample)(**{name: each.get(name, value) for name, value in fields.items()})
                for each in own
            )
        counts = []
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                gm.open(page)
            counts.append(len(queries))
        return counts

    assert grow(range(10)) == grow(range(10, 1000))
