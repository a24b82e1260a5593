"""`conteur import-characters`: sheets from a spreadsheet or a text file."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from django.utils.translation import get_language, gettext

from campaign.games import games, voice_for
from conteur.chronicle.facts import sheet_facts
from conteur.commands import CommandFailed
from conteur.commands.files import printable, read_bytes
from conteur.sheets.grids import read_grid
from conteur.sheets.headings import Headings
from conteur.sheets.merging import Options
from conteur.sheets.reading import Batch, read_batch
from conteur.sheets.records import MAX_BYTES, SheetFaults
from rulesets.people import ANYONE
from rulesets.phrases import Mistake
from rulesets.ruleset import AnyRuleset
from rulesets.scenario.faults import Fault, FaultyScenario
from rulesets.sheets import HouseRules

if TYPE_CHECKING:
    from campaign.models import Campaign
    from conteur.sheets.planning import Plan


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar=gettext("FILE"),
        help=gettext("CSV, XLSX, ODS, or sheets as text"),
    )
    source.add_argument("--undo", action="store_true", help=gettext("undo the campaign's latest import"))
    parser.add_argument("--ruleset", type=_ruleset, help=_games_in_words())
    parser.add_argument("--campaign", help=gettext("its name or number, if there are several"))
    parser.add_argument(
        "--dry-run", action="store_true", help=gettext("only show the sheets as they are read")
    )
    parser.add_argument("--json", action="store_true", help=gettext("print the result as JSON"))
    for flag, purpose in (
        ("--health", gettext("take wounds and conditions from the file too")),
        ("--replace-lists", gettext("remove the weapons and other things that the file does not list")),
        ("--bestiary", gettext("the sheets are creatures, for the bestiary")),
    ):
        parser.add_argument(flag, action="store_true", help=purpose)


def _shipped() -> list[str]:
    return [key for key, game in games().items() if not game.made_of_its_rules]


def _games_in_words() -> str:
    return gettext("the game: %(games)s, or your own game's .toml file") % {"games": ", ".join(_shipped())}


def _ruleset(typed: str) -> str:
    takes_files = any(game.made_of_its_rules for game in games().values())
    if typed not in games() and not (takes_files and typed.lower().endswith(".toml")):
        raise argparse.ArgumentTypeError(_games_in_words())
    return typed


def _game(ruleset: str) -> tuple[AnyRuleset, HouseRules]:
    if game := games().get(ruleset):
        return game, game.rules_type()
    game = next(each for each in games().values() if each.made_of_its_rules)
    try:
        rules = game.rules_from(read_bytes(Path(ruleset), MAX_BYTES))
    except Mistake as mistake:
        found = [Fault(mistake.phrase)]
    except FaultyScenario as error:
        found = list(error.faults[: SheetFaults.MOST])
    else:
        return game.under(rules), rules
    voice = voice_for(game, get_language() or "en")
    raise CommandFailed("\n".join(printable(voice(each.words(ruleset))) for each in found))


def _campaign(arguments: argparse.Namespace) -> "Campaign":
    """Sheets are read by its game as it is today. A file only has to be of that game."""
    from conteur.commands.campaigns import find_campaign

    if arguments.ruleset in (None, *games()):
        return find_campaign(arguments.campaign, arguments.ruleset)
    game = _game(arguments.ruleset)[0]
    campaign = find_campaign(arguments.campaign, game.key)
    if campaign.game.name != game.name:
        cause = gettext("“%(campaign)s” does not play “%(game)s”. Leave --ruleset out to use its own game.")
        raise CommandFailed(printable(cause % {"campaign": campaign.name, "game": game.name}))
    return campaign


def run(arguments: argparse.Namespace) -> None:
    if arguments.undo:
        _undo(arguments)
        return
    language = get_language() or "en"
    try:
        content = read_bytes(arguments.file, MAX_BYTES)
        game, batch, outcome = (
            _dry_run(arguments, content)
            if arguments.dry_run and not arguments.campaign
            else _import(arguments, content)
        )
    except Mistake as mistake:
        raise CommandFailed(
            printable(f"{arguments.file}: {voice_for(None, language)(mistake.phrase)}")
        ) from None
    except SheetFaults as faults:
        raise CommandFailed(
            "\n".join(printable(f"{arguments.file}: {line}") for line in faults.lines)
        ) from None
    if batch.unread:
        print(
            printable(
                gettext("Not read, as the game has no such value: %(columns)s")
                % {"columns": ", ".join(batch.unread)}
            ),
            file=sys.stderr,
        )
    for cause, lines in batch.worded_remarks:
        print(cause, *(printable(f"  {line}") for line in lines), sep="\n", file=sys.stderr)
    if arguments.json:
        sheets = [
            {"name": each.name, **each.who, **each.sheet.model_dump(mode="json")} for each in batch.characters
        ]
        print(json.dumps(sheets, ensure_ascii=False, indent=2, sort_keys=True))
    elif arguments.dry_run:
        for each in batch.characters:
            facts = sheet_facts(game, each.sheet, voice_for(game, language), ANYONE)
            print(
                printable(each.name),
                *(printable(f"  {fact.label}: {', '.join(fact.values)}") for fact in facts),
                sep="\n",
            )
    if outcome:
        print(outcome, file=sys.stderr if arguments.json else sys.stdout)


def _dry_run(arguments: argparse.Namespace, content: bytes) -> tuple[AnyRuleset, Batch, str]:
    if not arguments.ruleset or (arguments.ruleset in games() and arguments.ruleset not in _shipped()):
        raise CommandFailed(gettext("Name the game with --ruleset, or a campaign with --campaign."))
    game, rules = _game(arguments.ruleset)
    headings = Headings(game)
    return game, read_batch(read_grid(content, headings), headings, rules, {}), ""


def _import(arguments: argparse.Namespace, content: bytes) -> tuple[AnyRuleset, Batch, str]:
    # Here, because a dry run has no database, and so no models.
    from conteur.sheets import saving
    from conteur.sheets.planning import Plan
    from referee.unit_of_work import unit_of_work

    campaign = _campaign(arguments)
    grid = read_grid(content, Headings(campaign.game))
    with unit_of_work(campaign):
        plan = Plan(campaign, grid, Options(arguments.health, arguments.replace_lists, arguments.bestiary))
        lines = list(_changes(plan))
        lines += [] if arguments.dry_run else [saving.save(plan, "")[0]]
    return campaign.game, plan.batch, "\n".join(map(printable, lines))


def _changes(plan: "Plan") -> Iterator[str]:
    if plan.unused:
        yield gettext("Not read, as a creature has no such value: %(columns)s") % {
            "columns": ", ".join(plan.unused)
        }
    for title, changes in (
        (
            gettext("Changes to the sheets that are already there:"),
            [(each.owner.name, each.lines) for each in plan.changed],
        ),
        (gettext("Left as it is, without %(flag)s:") % {"flag": "--health"}, plan.health_kept),
        (gettext("Left as it is, without %(flag)s:") % {"flag": "--replace-lists"}, plan.rows_kept),
    ):
        yield from [title] * bool(changes)
        yield from (f"  {name} › {line}" for name, lines in changes for line in lines)


def _undo(arguments: argparse.Namespace) -> None:
    from conteur.sheets import undoing
    from referee.unit_of_work import unit_of_work

    campaign = _campaign(arguments)
    with unit_of_work(campaign):
        if not (latest := campaign.sheet_imports.filter(sheets__isnull=False).first()):
            raise CommandFailed(gettext("There is no import to undo."))
        if arguments.dry_run:
            for each in undoing.reversals(latest):
                fate = gettext("would be deleted") if each.deletes else gettext("would be put back")
                print(printable(f"{each.imported.owner} › {each.obstacle or fate}"))
            return
        count, left = undoing.undo_import(latest, "")
    if left:
        obstacles = (printable(f"  {each.imported.owner} › {each.obstacle}") for each in left)
        raise CommandFailed("\n".join((undoing.in_words(count, left), *obstacles)))
    print(undoing.in_words(count, left))
