"""`conteur simulate`: plays a scenario file, or weighs its fight."""

import argparse
import json
import random
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from django.utils.translation import get_language, gettext
from rich.console import Console
from rich.progress import Progress

from campaign.games import games, voice_for
from conteur.commands import CommandFailed, marked_up
from conteur.commands.files import printable, read_bytes
from forumsync.engines import MARKUPS
from rulesets.odds import MAX_RUNS, Odds, weigh
from rulesets.phrases import Mistake
from rulesets.scenario import telling
from rulesets.scenario.faults import Fault, FaultyScenario
from rulesets.scenario.loading import load
from rulesets.scenario.model import Scenario
from rulesets.scenario.playing import play
from rulesets.scenario.toml import MAX_BYTES
from rulesets.voice import Voice

FAULTS_SHOWN = 20
LONGEST_FAULT = 1000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar=gettext("FILE"), help=gettext("a scenario, in TOML"))
    parser.add_argument("--json", action="store_true", help=gettext("print the result as JSON"))
    parser.add_argument(
        "--runs",
        type=_runs,
        metavar="N",
        help=gettext("play the fight out N times by tactics, and give the odds"),
    )
    parser.add_argument(
        "--markup",
        choices=list(MARKUPS),
        help=gettext("print each round and night as the bot would post it"),
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.markup and (arguments.json or arguments.runs):
        raise CommandFailed(gettext("--markup prints posts, so it goes with neither --json nor --runs."))
    try:
        scenario = load(read_bytes(arguments.file, MAX_BYTES), games(), partial(_beside, arguments.file))
        voice = voice_for(scenario.game, get_language() or "en", reveal=not arguments.markup)
        scenario = replace(scenario, rules=scenario.rules.localised(voice.translate))
        if arguments.markup:
            _print_posts(scenario, voice, arguments.markup)
        else:
            print(_result(scenario, voice, arguments.runs, as_json=arguments.json))
    except Mistake as mistake:
        raise _failure(arguments.file, FaultyScenario([Fault(mistake.phrase)])) from None
    except FaultyScenario as error:
        raise _failure(arguments.file, error) from None


def _beside(scenario: Path, name: str) -> bytes:
    return read_bytes(scenario.parent / name, MAX_BYTES)


def _failure(file: Path, error: FaultyScenario) -> CommandFailed:
    voice = voice_for(error.game, get_language() or "en")
    lines = [_abridged(voice(fault.words(str(file)))) for fault in error.faults[:FAULTS_SHOWN]]
    if len(error.faults) > FAULTS_SHOWN:
        lines.append(gettext("Further mistakes: %(count)d.") % {"count": len(error.faults) - FAULTS_SHOWN})
    return CommandFailed("\n".join(lines))


def _abridged(fault: str) -> str:
    """It may quote a key of any length, between its place and its cause."""
    half = LONGEST_FAULT // 2
    return fault if len(fault) <= LONGEST_FAULT else f"{fault[:half]}…{fault[-half:]}"


def _print_posts(scenario: Scenario, voice: Voice, markup: str) -> None:
    story = play(marked_up.as_players_see_it(scenario), gettext("GM"))
    print("\n\n".join(marked_up.posts(story, voice, markup)))
    for remark in telling.remarks(story, voice):
        print(printable(remark), file=sys.stderr)


def _result(scenario: Scenario, voice: Voice, runs: int | None, *, as_json: bool) -> str:
    if runs:
        odds = _weighed(scenario, runs)
        values, lines = telling.odds_values(odds), telling.odds_report(odds, voice)
    else:
        values = telling.story_values(play(scenario, gettext("GM")), voice)
        lines = values["report"]
    return json.dumps(values, ensure_ascii=False, indent=2) if as_json else "\n".join(map(printable, lines))


def _weighed(scenario: Scenario, runs: int) -> Odds:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(gettext("Fighting it out"), total=runs)
        return weigh(
            scenario.game,
            scenario.rules,
            scenario.entrants,
            runs,
            scenario.first,
            random.Random(scenario.seed),
            lambda done: bar.update(task, completed=done),
        )


def _runs(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= MAX_RUNS):
        raise argparse.ArgumentTypeError(
            gettext("give a whole number from 1 to %(limit)d") % {"limit": MAX_RUNS}
        )
    return int(typed)
