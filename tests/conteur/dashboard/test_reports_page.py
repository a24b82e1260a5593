import pytest
from django.urls import reverse

from campaign.models import Campaign
from conteur.chronicle.links import SiteLinks, address
from conteur.dashboard.reports import colours
from referee import reviews
from tests.browser import assert_usable
from tests.factories import PASSWORD, CampaignFactory, CampaignThreadFactory, SeatFactory
from tests.visitor import Visitor, gm_of

TRY = "Essayer ci-dessous, sans enregistrer"


@pytest.fixture
def campaign(db):
    return CampaignFactory(report_style="story")


def reports_page(campaign):
    return gm_of(campaign).open(reverse("admin:reports", args=[campaign.pk]))


def tried(visitor, **fields):
    response = visitor.client.post(visitor.button(TRY)["formaction"], visitor.filled(TRY, **fields))
    return response, response.content.decode().replace("\xa0", " ")


def test_a_new_campaign_tells_stories_and_can_go_back_to_the_plain_style(db):
    campaign = Campaign.objects.create(name="Le Sud", ruleset="telvalto")
    assert campaign.report_style == "story"
    reports_page(campaign).press("Enregistrer", report_style="plain")
    assert Campaign.objects.get().report_style == "plain"


@pytest.mark.parametrize("ruleset", ["telvalto", "tiers-age", "homebrew"])
def test_a_look_is_tried_in_a_sandbox_without_being_saved(db, ruleset):
    campaign = CampaignFactory(ruleset=ruleset)
    frame = '<div style="border: 1px solid">[center]Titre[/center]{compte rendu}</div>'
    response, page = tried(reports_page(campaign), report_style="story", frame=frame, title_colour="Bleu")
    assert '<div style="border: 1px solid"><div style="text-align: center">Titre</div><h3>' in page
    assert '<span style="color: #3b7fd1">Round 1 · L\'embuscade du Vieux Pont</span>' in page
    policy = response["Content-Security-Policy"].split("; ")
    assert {"sandbox", "script-src 'none'", "default-src 'none'"} <= set(policy)
    assert Campaign.objects.values_list("frame", "report_style").get() == ("", "plain")


def test_what_is_wrong_with_a_look_is_said_and_what_was_typed_is_kept(campaign):
    gm = reports_page(campaign).press("Enregistrer", frame="[center]{rapport}", name_colour="bleuâtre")
    assert ("[center] n'est jamais refermée" in gm.text, "Écrivez un code comme" in gm.text) == (True, True)
    assert gm.page.select_one("[name=look-frame]").text.strip() == "[center]{rapport}"
    assert "serait lue comme un ordre" in tried(gm, frame="{rapport}\n!attaque Gobelin", name_colour="")[1]


def test_a_frame_that_came_in_a_campaign_s_file_is_checked_before_it_is_shown(campaign):
    Campaign.objects.update(frame="<script>alert(1)</script>{rapport}")
    gm = reports_page(campaign)
    assert gm.page.select("main script") == []
    gm.open(gm.page.iframe["src"])
    assert (gm.page.select("script"), "retirez <script>" in gm.text) == ([], True)


def test_the_gm_is_told_what_will_not_show_as_they_meant(campaign):
    CampaignThreadFactory(campaign=campaign, thread__forum__engine="phpbb", thread__forum__name="Les Landes")
    gm = reports_page(campaign).press("Enregistrer", frame="<div>{rapport}</div>", name_colour="008")
    assert "La couleur #000088 se lit mal sur un thème sombre." in gm.text
    assert (
        "Sur le forum Les Landes, les comptes rendus partent sans ce cadre : il n'accepte pas le HTML."
        in gm.text
    )


def test_the_gm_is_told_which_tags_phpbb_lacks(campaign):
    CampaignThreadFactory(campaign=campaign, thread__forum__engine="phpbb")
    gm = reports_page(campaign).press("Enregistrer", frame="[center][b]A[/b][/center][hr][HRP]{rapport}")
    assert ", [center] [hr] s'afficheront" in gm.text


def test_every_named_colour_reads_on_both_themes():
    assert [name for name, colour in colours.NAMED.items() if colours.caution(colour)] == []
    assert colours.contrast("#000000", "#ffffff") == pytest.approx(21)


def test_a_sentence_is_added_shown_as_it_will_read_changed_and_removed(campaign):
    gm = reports_page(campaign).press("Ajouter cette phrase", outcome="wound", text="{qui} frappe {victime}")
    assert "Le mot « victime » est inconnu." in gm.text
    gm.press("Ajouter cette phrase", text="<i>La lame de {qui}</i> mord le flanc de {cible}", weapon="épée")
    assert "<i>La lame d' Aldric </i> mord le flanc du gobelin (−4 PV)." in gm.text
    gm.press("Enregistrer", 1, outcome="fall", text="{qui} mord la poussière", weapon="")
    assert "Le gobelin mord la poussière." in gm.text
    gm.press("Retirer")
    assert not campaign.own_sentences.exists()


def test_a_creature_s_article_reaches_those_already_in_a_fight(story_club):
    story_club.fight()
    gm_of(story_club.campaign).open(story_club.campaign.creatures.get()).press("Enregistrer", article="none")
    [report] = story_club.play("Aldric", "!attaque Gobelin")
    assert ("Aldric attaque Gobelin avec" in report, "le gobelin" in report) == (True, False)


def test_the_chronicle_opens_on_the_last_round_in_its_report_s_words_and_on_who_is_awaited(story_club):
    story_club.fight()
    reviews.narrate(story_club.round, "La **brume** <b>tombe</b>.")
    [report] = story_club.play("Aldric", "!attaque Gob")
    blow = report.split("\n\n")[1].splitlines()[0]
    player = Visitor().open(address(story_club.campaign))
    card = " ".join(player.page.select_one(".now").text.split())
    assert (blow in card, "Round 2 : on attend Aldric (1 action), jusqu'au lundi" in card) == (True, True)
    assert (
        player.page.select_one(".now .narration").decode_contents()
        == "La <b>brume</b> &lt;b&gt;tombe&lt;/b&gt;."
    )
    played = player.open(SiteLinks(story_club.campaign).fight(story_club.encounter)).page.select(".round")[-1]
    sums = " ".join(played.select_one("details.sums").extract().text.split())
    assert (blow in " ".join(played.text.split()), "(d20" in played.text, "(d20" in sums) == (
        True,
        False,
        True,
    )


@pytest.mark.browser
def test_in_a_browser_the_preview_shows_the_frame_s_style_and_the_page_is_usable(
    page, live_server, transactional_db
):
    seat = SeatFactory(campaign=CampaignFactory(report_style="story"))
    page.goto(live_server.url + reverse("admin:reports", args=[seat.campaign.pk]))
    page.fill("[name=username]", seat.user.username)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.fill("[name=look-frame]", '<div id="cadre" style="color: rgb(1, 2, 3)">{rapport}</div>')
    page.get_by_role("button", name=TRY).click()
    framed = page.frame_locator("iframe").locator("#cadre").first
    assert framed.evaluate("each => [getComputedStyle(each).color, window.origin]") == [
        "rgb(1, 2, 3)",
        "null",
    ]
    page.reload()
    assert ("cadre" in page.input_value("[name=look-frame]"), Campaign.objects.get().frame) == (True, "")
    page.evaluate("document.querySelector('iframe').remove()")  # Axe would wait for it to run a script.
    assert_usable(page)
