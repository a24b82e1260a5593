import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from conteur.cli import main
from tests.rulesets import third_game
from tests.rulesets.homebrew.tourney import TOURNEY

ROOT = Path(__file__).parents[3]
BRIDGE, RECOVERY = (ROOT / "docs/examples" / name for name in ("bridge.toml", "recovery.toml"))
# As a user's shell has it.
BARE = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
BRAWL = """
ruleset = "brawl"
settings = { hearts = 2 }
fighter = [{ name = "Ann", side = "a", brawn = 1 }, { name = "Bob", side = "b" }]
round = [{ Ann = "!attack Bob", Bob = "!frappe Ann" }, { Ann = "!attack", Bob = "!attack" }]
rolls = { Ann = { test = [3, 6] }, Bob = { test = [3] } }
"""


@pytest.fixture
def simulate(capsys):
    def run(*arguments, language="en", status=0):
        assert main(["simulate", *map(str, arguments), "--lang", language]) == status
        printed = capsys.readouterr()
        assert not (printed.out if status else printed.err)
        return (printed.err if status else printed.out).replace("\u00a0", " ")

    return run


def test_the_bridge_example_is_won_by_a_ruling(simulate):
    end = json.loads(simulate(BRIDGE, "--json"))
    assert (end["winner"], end["rounds"], end["refused"], end["rulings_awaited"]) == ("travellers", 2, [], [])
    assert [fighter["hp"] for fighter in end["fighters"].values()] == [22, 16, 0, 0]


def test_the_recovery_example_reads_in_french(simulate):
    assert simulate(RECOVERY, language="fr").splitlines()[-4:] == [
        "Nuit 3",
        "Maëlle se repose, obtient 7 (d6 : 5 + 2) et regagne 7 PV.",
        "    Maëlle : 15/22 PV",
        "    Tancrède : 16/16 PV",
    ]


def test_runs_give_the_same_odds_in_words_and_in_json(simulate):
    odds, lines = (
        json.loads(simulate(BRIDGE, "--runs", 50, "--json")),
        simulate(BRIDGE, "--runs", 50).splitlines(),
    )
    assert odds["wins"]["travellers"] > 0.7
    assert lines[1] == f"Victory for “travellers”: {odds['wins']['travellers']:.0%}"
    assert f"about {odds['rounds']['likely']} rounds" in lines[3]
    assert f"maimed {odds['fighters']['Molosse']['maimed']:.0%}" in lines[-1]


def test_a_terminal_gets_a_progress_bar_beside_the_result(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    main(["simulate", str(BRIDGE), "--runs", "3", "--json", "--lang", "en"])
    printed = capsys.readouterr()
    assert ("100%" in printed.err, json.loads(printed.out)["runs"]) == (True, 3)


@pytest.mark.parametrize("runs", ["0", "-3", "100001", "many"])
def test_a_number_of_runs_out_of_range_is_refused(runs, capsys):
    with pytest.raises(SystemExit):
        main(["simulate", str(BRIDGE), "--runs", runs, "--lang", "en"])
    assert "from 1 to 100000" in capsys.readouterr().err


def test_a_failure_names_the_file_and_the_cause(simulate, tmp_path):
    file = tmp_path / "fight.toml"
    assert simulate(file, status=1) == f"conteur: {file}: There is no such file.\n"
    assert "cannot be read as a file" in simulate(tmp_path, status=1)
    assert "It takes two sides" in simulate(RECOVERY, "--runs", 2, status=1)
    file.write_text(RECOVERY.read_text("utf-8").replace("hp = 12", "hp = 99"), "utf-8")
    assert simulate(file, language="fr", status=1) == (
        f"conteur: {file}, ligne 7, fighter[1] (Maëlle) : Les points de vie (99) dépassent le maximum (22).\n"
    )


def test_a_third_game_named_in_a_setting_plays_a_fight(tmp_path):
    (tmp_path / "brawl.toml").write_text(BRAWL)
    command = [sys.executable, "-m", "conteur", "simulate", tmp_path / "brawl.toml", "--json", "--lang", "en"]
    environment = BARE | {"CONTEUR_EXTRA_RULESETS": third_game.PATH, "CONTEUR_HOME": str(tmp_path / "home")}
    end = json.loads(
        subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, check=True).stdout
    )
    assert (end["winner"], [fighter["lost"] for fighter in end["fighters"].values()]) == ("a", [0, 2])
    assert end["report"][1] == "Ann swings at Bob: 4 (d6: 3 + 1)."
    assert not (tmp_path / "home").exists()


def test_the_own_game_example_is_played_whole(simulate):
    end = json.loads(simulate(ROOT / "docs/examples/own-fight.toml", "--json"))
    assert (end["rounds"], end["refused"], end["fighters"]["Maëlle"]["gauges"]["Breath"]) == (2, [], 4)
    assert "Leech is now under “winded” for 2 turns." in " ".join(end["report"])


def test_a_scenario_names_its_games_file_and_that_files_mistakes_have_their_own_lines(simulate, tmp_path):
    scenario, game = tmp_path / "fight.toml", tmp_path / "jeu.toml"
    scenario.write_text(
        'ruleset = "jeu.toml"\nfighter = [{ name = "Ada", side = "a", conditions = ["empoisonne"] },\n'
        '{ name = "Orc", side = "b" }]\nround = [{}]'
    )
    assert "line 1, ruleset: There is no such file." in simulate(scenario, status=1)
    game.write_text(TOURNEY.replace("arme + force", "arme + forse"), encoding="windows-1252")
    assert "jeu.toml, line 47, action[1].outcomes[1].effects[1].by: “forse”" in simulate(scenario, status=1)
    game.write_text(TOURNEY, encoding="utf-16")
    ada = json.loads(simulate(scenario, "--json"))["fighters"]["Ada"]
    assert (ada["gauges"], ada["conditions"]) == ({"PV": 19, "Mana": 6}, ["empoisonné"])


@pytest.mark.shared
@pytest.mark.parametrize("pattern", ["scenarios/*.toml", "games/*/fight-*.toml"])
def test_every_shared_scenario_holds(shared, pattern):
    files = sorted(shared.glob(pattern))
    assert files
    check = [
        sys.executable,
        shared / "scenarios/check",
        shlex.join([sys.executable, "-m", "conteur"]),
        *files,
    ]
    printed = subprocess.run(check, cwd=ROOT, env=BARE, capture_output=True, text=True).stdout
    assert printed == f"{len(files)} of {len(files)} scenarios hold\n"


@pytest.mark.shared
def test_every_shared_order_page_and_sheet_is_read_as_it_was_meant(shared):
    command = shlex.join([sys.executable, "-m", "conteur"])
    check = [sys.executable, shared / "cases/check", command, shared / "cases/cases.toml"]
    done = subprocess.run(check, cwd=ROOT, env=BARE, capture_output=True, text=True)
    assert (done.returncode, done.stdout.endswith(" cases hold\n")) == (0, True), done.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a." * 30_000 + "a = 1", "A dotted key has 16 parts at most."),
        ("[" + "'a' . " * 10_000 + "a]", "A dotted key has 16 parts at most."),
        ("name = 0x" + "f" * 5000, "A value here is too long, or nested too deep."),
    ],
    ids=["key", "table", "number"],
)
def test_what_would_take_too_long_to_read_is_refused_with_its_line(simulate, tmp_path, line, cause):
    (file := tmp_path / "long.toml").write_text(f'ruleset = """\ntelvalto"""\n[[fighter]]\n{line}\n')
    assert simulate(file, status=1) == f"conteur: {file}, line 4: {cause}\n"


def test_dots_in_a_post_or_a_comment_are_no_key_and_a_name_cannot_drive_the_terminal(simulate, tmp_path):
    dots = "a." * 40
    (file := tmp_path / "dots.toml").write_text(
        f'ruleset = "telvalto" # {dots}\nseed = \'{dots}\'\nfighter = [{{ name = "A\\u001b[2J", side = "a", '
        f'max_hp = 9 }}, {{ name = "B", side = "b", max_hp = 9 }}]\n[[round]]\nB = """\\"\n{dots}"""\n'
    )
    assert "A\ufffd[2J: 9/9" in simulate(file)


@pytest.mark.parametrize(
    ("markup", "title", "fold"),
    [
        ("bbcode", "[size=16][b]Round 1[/b][/size]\n", '[spoiler="Les jets"]'),
        ("markdown", "**Round 1**  \n", "<details><summary>Les jets</summary>"),
        ("html", "<h3>Round 1</h3>\n", "<details><summary>Les jets</summary>"),
    ],
)
def test_markup_prints_each_round_as_players_would_read_it(simulate, markup, title, fold):
    printed = simulate(BRIDGE, "--markup", markup, language="fr")
    assert (printed.startswith(title), printed.count(fold)) == (True, 2)
    # The toll-keeper is an NPC, whose 24 hit points and whose sums stay hidden.
    assert ("au péager (−8 PV)" in printed, "/24" in printed, "avec sa masse : 10 contre" in printed) == (
        True,
        False,
        True,
    )


def test_markup_tells_a_traveller_why_they_did_not_heal(simulate):
    assert "Faute de repos, **Maëlle** **ne guérit pas**." in simulate(
        RECOVERY, "--markup", "markdown", language="fr"
    )


def test_with_markup_what_is_not_played_is_said_apart_from_the_posts(tmp_path, capsys):
    (file := tmp_path / "fight.toml").write_text(BRIDGE.read_text().replace("sur Molosse", "sur Dragon"))
    assert main(["simulate", str(file), "--markup", "html", "--lang", "en"]) == 0
    printed = capsys.readouterr()
    assert ("Dragon" in printed.out, "Round 1 · “!tire sur Dragon” is not played." in printed.err) == (
        False,
        True,
    )


def test_markup_goes_with_no_other_output(simulate):
    assert "neither --json nor --runs" in simulate(BRIDGE, "--markup", "html", "--json", status=1)
