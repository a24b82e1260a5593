"""A fight that is too long for one page."""

import pytest

from combat import retakes
from conteur.chronicle.links import SiteLinks, address
from conteur.dashboard.actions import store
from conteur.demo.driver import GM
from referee import fights
from tests.visitor import Visitor

TOUGH = {"max_hp": 5000}


@pytest.fixture
def page(club):
    """Twelve rounds, of which the third was played twice."""
    store(club.campaign, {"audience": "public", "show_prose": True})
    club.fight(club.hero("Éloïse", TOUGH), foe=TOUGH)
    for rank, number in enumerate((1, 2, 3, *range(3, 13))):
        club.play("Éloïse", f"Assaut n° {number}.\n!passe")
        if rank == 2:
            fights.undo(club.encounter, retakes.undoable(club.encounter), author=GM, reason="Une erreur")
            club.run()
    return Visitor().open(SiteLinks(club.campaign).fight(club.encounter))


def sections(visitor):
    return [" ".join(each.text.split()) for each in visitor.page.select("section.round, article.entry")]


def turn(visitor, relation):
    link = visitor.page.select_one(f"a[rel={relation}]")
    return link and visitor.open(visitor.address.partition("?")[0] + link["href"].partition("#")[0])


def test_its_pages_hold_what_one_page_would(page):
    path, latest = page.address, sections(page)
    assert (len(latest), "Assaut n° 12." in latest[-1], "intervalles" in page.text) == (4, True, True)
    whole = sections(page.open(f"{path}?from=all"))
    assert (len(whole), whole[-4:], "intervalles" in page.text) == (15, latest, False)
    turned = sections(page.open(f"{path}?from=0"))
    while turn(page, "next"):
        turned += sections(page)
    assert list(dict.fromkeys(turned)) == whole
    while turn(page, "prev"):
        assert "Round 12" in page.page.select_one(".side-name a").text
    assert sections(page)[0] == whole[0]


def test_each_link_from_the_story_leads_to_its_round(page, club):
    story = Visitor().open(address(club.campaign) + "?after=start")
    links = [link["href"] for link in story.page.select("a[href*='#played-']")]
    assert len(links) == 15
    for path, _, anchor in (link.partition("#") for link in links):
        assert page.open(path).page.find(id=anchor)


def test_a_rank_that_makes_no_sense_shows_the_latest(page):
    path, latest = page.address, sections(page)
    for query in ("from=-1", "from=999", "from=é", "at=x", f"at={'9' * 30}"):
        assert sections(page.open(f"{path}?{query}")) == latest
