from conteur.cli import main
from tests.factories import CampaignFactory


def night(capsys, *options):
    status = main(["night", "--lang", "en", *options])
    return status, "".join(capsys.readouterr()).splitlines()


def test_a_dry_run_gives_the_odds_and_rolls_nothing_and_the_night_then_posts(club, capsys):
    club.hero("Brune", {"hp": 10, "bleeding": ["+3"]})
    assert night(capsys, "--dry-run") == (
        0,
        ["Les Marches · Night of day 1", "Brune (day of rest) — risk of getting worse: 100%"],
    )
    assert (club["Brune"].sheet.hp, club.run()) == (10, [])
    assert night(capsys)[0] == 0
    assert (club["Brune"].sheet.hp, len(club.run())) == (7, 1)


def test_with_several_campaigns_one_must_be_named(club, capsys):
    other = CampaignFactory(name="Le Sud")
    status, said = night(capsys)
    assert (status, said[-1]) == (1, f"  {other.pk}  Le Sud")
    night(capsys, "--campaign", "le sud")
    assert (other.main_clock.day, club.campaign.main_clock.day) == (2, 1)
