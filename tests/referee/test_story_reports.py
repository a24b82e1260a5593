"""What the bot posts in a campaign that tells stories."""

import re

import pytest

from campaign import calendar, log
from campaign.models import Campaign
from conteur.chronicle.latest import last_told
from conteur.chronicle.links import NoLinks
from conteur.demo.driver import GM
from forumsync.escaping import JOINER
from referee import fights, reviews
from referee.unit_of_work import unit_of_work
from referee.words import reports
from tests.club import CHAMPION, Club


@pytest.fixture
def club(story_club):
    return story_club


def source(club):
    return club.bot_posts[-1].text.replace(JOINER, "").replace("\xa0", " ")


def test_a_report_tells_the_blows_then_health_then_who_is_awaited_and_folds_the_sums(club):
    club.fight()
    assert re.search(r"Aldric (affronte|; de l'autre,) le gobelin\.", club.opening)
    assert club.opening.splitlines()[-1] == f"Sceau des dés : {club.encounter.seal}"
    club.play("Aldric", "!attaque Gob")
    title, blow, *_ = lines = source(club).splitlines()
    assert title == "[size=16][b]Round 1 · Le gué[/b][/size]"
    lost = 100 - club["Gobelin"].sheet.hp
    assert re.search(rf"\[b\]Aldric\[/b\].* \[b\](blesse|atteint)\[/b\] le gobelin \(−{lost} PV\)\.$", blow)
    hp = club["Aldric"].sheet.hp
    assert re.search(
        rf"\n\n\[b\]Aldric\[/b\] █+░* {hp}/100\n\[b\]Le gobelin\[/b\], légèrement blessé\n\n", source(club)
    )
    call = lines.index('À vous, @"Aldric", avant le lundi 8 mars à 13 h.')
    assert lines[call + 2].startswith('[spoiler="Les jets"]Aldric attaque le gobelin avec son épée : ')
    assert ("(d20" in "".join(lines[:call]), "compris comme" in source(club)) == (False, False)


def test_a_round_is_worded_the_same_from_what_is_stored(club):
    club.fight()
    [report] = club.play("Aldric", "!attaque Gobelin")
    again = reports.round_report(club.encounter.rounds.get(number=1), club.round)
    assert again.render(lambda block: block.text).replace("\xa0", " ") == report


def test_the_awaited_are_mentioned_by_their_own_accounts_but_not_for_a_mere_question(club):
    club.fight(club.hero("Aldric", CHAMPION), club.hero("Brune", gender="f"))
    club.campaign.accounts.filter(name="Brune").update(name="Léa 75")
    club.play("Aldric", "!attaque Gobelin")
    club.play("Aldric", "!état")
    assert ("À vous, [b]Brune[/b], avant le" in source(club), "@" in source(club)) == (True, False)
    club.wait(days=6, hours=2)
    assert 'Rappel. À vous, [b]Brune[/b] (@"Léa 75"), avant le ' in source(club)


def test_a_player_with_several_actions_is_told_how_many(db, practice, traveller):
    club = Club(practice, traveller, ruleset="tiers-age", report_style="story")
    club.fight(club.hero("Aldric", {"traits": {"grace": "d10"}, "skills": {"melee": 6}}))
    assert re.search(r"À vous, @Aldric \((deux|trois) actions\), avant", club.opening)


def test_the_gm_dresses_a_report_and_a_player_s_words_stay_text(club):
    look = {"frame": "[center]{rapport}[/center]", "title_colour": "#3b7fd1", "harm_colour": "#d6453d"}
    Campaign.objects.filter(pk=club.campaign.pk).update(**look)
    club.campaign.refresh_from_db()
    club.campaign.own_sentences.create(
        outcome="critical", weapon="épée", text="L'acier de {qui} [b]mord[/b] {cible} !"
    )
    club.fight(club.hero("Aldric", CHAMPION), club.hero("Brune"))
    reviews.narrate(club.round, "La *brume* se lève sur [le gué](https://example.org/gue). [size=300]")
    club.play("Aldric", "!attaque Gobelin")
    club.play("Brune", "!action crie *fort*")
    club.play(GM, "!arbitre Brune oui")
    text = source(club)
    assert text.startswith("[center][size=16][b][color=#3b7fd1]Round 1 · Le gué[/color][/b][/size]\n")
    assert "La [i]brume[/i] se lève sur [url=https://example.org/gue]le gué[/url]." in text
    assert f"[{JOINER}size=300]" in club.bot_posts[-1].text
    assert re.search(
        r"L'acier d'\[b\]Aldric\[/b\] \[color=#d6453d\]\[b\]mord\[/b\]\[/color\] le gobelin \(−\d+ PV\)\s+!",
        text,
    )
    assert re.search(r"« crie \*fort\* »", text)
    assert re.search(r"\[/spoiler\]\[/center\]\n\[size=10\]réf\. C-\w+\[/size\]$", text)


def test_a_forum_whose_html_is_off_gets_the_report_without_its_frame_and_remembers(club):
    Campaign.objects.filter(pk=club.campaign.pk).update(frame='<div class="rp">{rapport}</div>')
    club.campaign.refresh_from_db()
    club.fight()
    forum = club.campaign_thread.thread.forum
    forum.refresh_from_db()
    assert ("<div" in source(club), forum.takes_html) == (False, False)


def test_a_flight_is_no_victory(club):
    club.fight()
    [report] = club.play("Aldric", "!fuis")
    assert ("Le combat s'arrête là : Aldric a pris la fuite." in report, "ictoire" in report) == (True, False)


def test_a_free_roll_keeps_its_sum(club):
    club.hero("Aldric")
    club.play("Aldric", "!jet 1d1+3")
    assert source(club).startswith("[b]Aldric[/b] lance les dés : [b]4[/b] (d1 : 1 + 3).\n")


def test_a_digest_tells_who_mends_and_folds_the_dice(club):
    club.hero("Sylve", {"hp": 2}, gender="f")
    [digest] = club.play(GM, "!nuit")
    hp = club["Sylve"].sheet.hp
    story, health, fold = digest.split("\n\n")
    assert re.fullmatch(rf"Nuit du jour 1\nSylve [^\d]+ \(\+{hp - 2} PV\)\.", story)
    assert re.fullmatch(rf"Sylve █+░+ {hp}/20", health)
    assert fold.startswith("Les jets\nSylve se repose, obtient")


def test_a_wounded_traveller_is_told_why_they_do_not_heal_once_for_each_wound(club):
    sylve = club.hero("Sylve", {"hp": 9}, gender="f")
    [answer] = club.play("Sylve", "!voyage")
    assert answer.endswith("D'ici là, ses blessures ne guériront pas : il y faut du repos.")

    def is_told(asked_by=""):
        with unit_of_work(club.campaign):
            calendar.ask_for_nights(club.campaign.main_clock, 1, asked_by)
        return any("Faute de repos, Sylve ne guérit pas." in post for post in club.wait(minutes=1))

    assert [is_told(), is_told()] == [True, False]
    with unit_of_work(club.campaign):
        log.edit_sheet(sylve, sylve.sheet.model_copy(update={"hp": 5}), author=GM)
    assert [is_told(), is_told(), is_told(GM)] == [True, False, True]
    assert (club["Sylve"].sheet.hp, club.campaign.main_clock.day) == (5, 6)


def test_a_traveller_whom_rest_would_not_help_is_told_what_would(club):
    club.hero("Sylve", {"hp": 19, "bleeding": ["1d1"]}, gender="f")
    [answer], [digest] = club.play("Sylve", "!voyage"), club.play(GM, "!nuit")
    assert ["tant que des premiers soins" in each and "repos" not in each for each in (answer, digest)] == [
        True,
        True,
    ]


def test_the_chronicle_does_not_open_on_a_round_that_was_undone(club):
    club.fight()
    club.play("Aldric", "!attaque Gobelin")
    fights.undo(club.encounter, club.campaign.entries.latest("pk"), author=GM, reason="oups")
    assert [each.title for each in last_told(club.campaign, NoLinks())] == ["Combat · Le gué"]
