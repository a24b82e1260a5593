import json
import re
from itertools import chain
from urllib.parse import urlencode

import pytest
from defusedxml import ElementTree

from campaign import log
from campaign.models import Entry
from combat import retakes
from conteur.chronicle.links import SiteLinks, address
from conteur.chronicle.paging import PAGE_SIZE
from conteur.dashboard.actions import store
from conteur.demo.driver import GM
from referee import fights
from referee.unit_of_work import unit_of_work
from tests.club import CHAMPION
from tests.factories import CampaignFactory, CharacterFactory
from tests.visitor import Visitor, gm_of

pytestmark = pytest.mark.django_db


def entries(visitor):
    return [" ".join(each.h3.text.split()) for each in visitor.page.select("article.entry")]


@pytest.fixture
def fought(club):
    club.fight(club.hero("Éloïse", CHAMPION, gender="f"), foe={"skills": {"melee": 40}})
    club.play("Éloïse", "Elle <i>bondit</i>.\n!attaque Gobelin")
    return club


@pytest.mark.parametrize(
    ("audience", "by_token", "by_number"), [("link", 200, 404), ("public", 200, 200), ("gms", 404, 404)]
)
def test_the_audience_decides_who_gets_in(client, audience, by_token, by_number):
    campaign = CampaignFactory(audience=audience)
    for page in ("", "feed.atom", "archive.html", "rules/"):
        statuses = [client.get(f"/c/{key}/{page}").status_code for key in (campaign.link_token, campaign.pk)]
        assert statuses == [by_token, by_number]
    assert gm_of(campaign).client.get(address(campaign)).status_code == 200
    assert (b"Les Marches" in client.get("/").content) == (audience == "public")


def test_a_renewed_link_shuts_the_old_one_out():
    campaign = CampaignFactory()
    old, gm = address(campaign), gm_of(campaign).open(campaign).press("Renouveler le lien privé")
    Visitor().open(old, 404).open(gm.page.select_one("#link")["value"])
    assert old not in gm.page.select_one("#link")["value"]


def test_one_campaign_s_link_opens_no_row_of_another(fought):
    links = SiteLinks(CampaignFactory())
    for page in (links.fight(fought.encounter), links.character(fought["Éloïse"])):
        assert "n'existe pas" in Visitor().open(page, 404).text


def test_search_and_filters(fought):
    found = {
        "q=ELOISE+épée": ["Round 1 · Le gué blessure"],
        "kind=wounds": ["Round 1 · Le gué blessure"],
        "kind=deaths": [],
        "first_day=2": [],
        "since=2027-03-01&until=2027-03-01&kind=fights": ["Combat · Le gué", "Round 1 · Le gué blessure"],
        "since=2027-03-02": [],
        "since=hier&q=%00&character=x&after=9-9-9": [],
        "q=%25": [],
    }
    story = address(fought.campaign)
    assert {query: entries(Visitor().open(f"{story}?{query}")) for query in found} == found


def test_a_character_s_own_entries_each_link_to_their_post(fought):
    other = fought.hero("Brune", {"hp": 3})
    fought.play(GM, "!nuit")
    player = Visitor().open(f"{address(fought.campaign)}?character={other.pk}")
    assert entries(player) == ["Nouveau personnage · Brune", "Nuit · Brune guérison"]
    assert player.page.select(".byline a")[-1]["href"].endswith(f"#{fought.bot_posts[-1].id}")


def test_pages_follow_the_story_s_days_both_ways():
    campaign = CampaignFactory()
    days = [1 + rank % 3 for rank in range(2 * PAGE_SIZE + 5)]
    for rank, day in enumerate(days):
        with unit_of_work(campaign):
            log.record(campaign, Entry.Kind.NOTE, day=day, text=str(rank))
    expected = [str(rank) for rank in sorted(range(len(days)), key=days.__getitem__)]
    for start, way, step in (("", "next", 1), ("?before=end", "prev", -1)):
        player, pages = Visitor().open(address(campaign) + start), []
        while True:
            pages.append([each.text for each in player.page.select(".entry .narration")])
            if not (link := player.page.select_one(f"a[rel={way}]")):
                break
            player.open(address(campaign) + link["href"])
        assert list(chain(*pages[::step])) == expected


def test_a_hidden_npc_s_sums_show_once_the_fight_is_closed(fought):
    page = SiteLinks(fought.campaign).fight(fought.encounter)
    sums = r"Gobelin attaque Éloïse avec son épée : \d+ \(d20"
    assert not re.search(sums, Visitor().open(page).text)
    Visitor().open(f"{page}record.json", 404)
    fights.stop(fought.encounter, GM)
    fights.close(fought.encounter, GM)
    player = Visitor().open(page)
    assert re.search(sums, player.text)
    assert json.loads(player.follow("relevé").content)["seed"] == fought.encounter.seed


def test_prose_shows_only_if_the_gm_says_so_and_stays_text(fought):
    page = SiteLinks(fought.campaign).fight(fought.encounter)
    assert "bondit" not in Visitor().open(page).text
    store(fought.campaign, {"show_prose": True})
    player = Visitor().open(page)
    assert "Elle <i>bondit</i>." in player.text
    assert "default-src 'none'" in player.response["Content-Security-Policy"]


def test_both_versions_of_an_undone_round_stay(fought):
    fights.undo(fought.encounter, retakes.undoable(fought.encounter), author=GM, reason="Erreur de cible")
    fought.run()
    fought.play("Éloïse", "!passe")
    player = Visitor().open(SiteLinks(fought.campaign).fight(fought.encounter))
    assert [" ".join(each.text.split()) for each in player.page.select(".round h2")] == [
        "Ouverture",
        "Round 1 annulé",
        "Round 1 prise 2",
    ]
    assert "Erreur de cible" in player.text


def test_the_builder_writes_a_line_that_the_bot_takes(fought):
    player = Visitor().open(page := SiteLinks(fought.campaign).fight(fought.encounter))
    line = player.page.select("#do-1 option")[1]["value"]
    written = player.open(f"{page}?{urlencode({'do': line})}").page.select_one("#order-lines").text
    [report] = fought.play("Éloïse", written)
    assert "Éloïse attaque Gobelin" in report
    assert player.open(f"{page}?do=!inventé&for=personne").page.select_one("#order-lines").text == ""


def test_a_character_s_page_ties_an_injury_to_its_blow_and_its_healing(fought):
    fights.stop(fought.encounter, GM)
    fought.play(GM, "!nuit 10")
    player = Visitor().open(SiteLinks(fought.campaign).character(fought["Éloïse"]))
    assert re.search(
        r"guérison le jour \d+ Coup porté par Gobelin \(épée\)\. Jour 1 · Round 1 · Le gué", player.text
    )
    assert player.page.select(".plot-line")


def test_the_feed_is_well_formed_whatever_a_note_holds():
    campaign = CampaignFactory()
    log.add_note(campaign, "<script>\x0b& ]]>", author=GM)
    feed = ElementTree.fromstring(Visitor().open(f"{address(campaign)}feed.atom").content)
    assert feed.findtext("{*}entry/{*}summary") == "<p>&lt;script&gt;</p><p>&amp; ]]&gt;</p>"


def test_the_archive_needs_nothing_but_itself(fought):
    page = Visitor().open(address(fought.campaign)).follow("Télécharger toute la chronique").page
    inner = {each["href"] for each in page.select("[href]") if not each["href"].startswith(fought.url)}
    assert set() < inner <= {f"#{each['id']}" for each in page.select("[id]")}
    assert (page.select("[src]"), "d20" in page.text) == ([], True)


def test_pages_are_in_english_too():
    hero = CharacterFactory(sheet={"hp": 3})
    player = Visitor(language="en").open(SiteLinks(hero.campaign).character(hero))
    assert "Full recovery will probably take" in player.text
    assert "TV-3 Initiative." in player.follow("Rules").text
