"""The one way in which a campaign's game changes."""

from collections.abc import Collection

from django.utils import translation
from django.utils.translation import get_language, gettext

from campaign import log
from campaign.errors import NotAllowed
from campaign.models import Campaign, Entry, GameVersion
from conteur.dashboard.builder.editions.changes import changes
from conteur.dashboard.builder.editions.following import follow
from conteur.dashboard.builder.editions.plan import Plan
from conteur.dashboard.builder.games import own_rules
from referee.models import Setup
from referee.unit_of_work import unit_of_work
from referee.words.wording import Wording
from rulesets.homebrew import file
from rulesets.homebrew.definition import Definition
from rulesets.homebrew.editions.revision import Revision, revised
from rulesets.homebrew.editions.sheets import without
from rulesets.homebrew.editions.things import Thing
from rulesets.homebrew.sheet import Rules

_MOST_NAMED = 10
_PLAY = (Entry.Kind.FIGHT_STARTED, Entry.Kind.ROLL, Entry.Kind.CARE, Entry.Kind.ACTION)


def save_game(campaign: Campaign, definition: Definition, author: str) -> list[str]:
    """Makes it the next version. Returns warnings to show the GM: the gauges that it lowers on sheets.

    Raises FaultyGame, or NotAllowed if a sheet would no longer read, and then changes nothing.
    """
    with unit_of_work(campaign):
        former, text = own_rules(campaign), file.written(definition)
        # Compared as text, since two tables of stats are equal whatever their order.
        if text == file.written(former.system.definition):
            return []
        return save_revision(campaign, revised(former, text), author)


def save_revision(
    campaign: Campaign, revision: Revision, author: str, *, erase: Collection[Thing] = (), reset: bool = False
) -> list[str]:
    """Sheets lose what they hold of `erase` and, with `reset`, the stats that would no longer read."""
    with unit_of_work(campaign):
        if own_rules(campaign) != revision.former:
            raise NotAllowed(moved_on())
        if revision.changes_nothing:
            return []
        plan, voice = Plan(campaign, revision), campaign.voice(get_language())
        if not reset and (unreadable := plan.unreadable(voice)):
            cause = gettext("With this change, some sheets could no longer be read. Change them first.")
            if any(f"stat:{key}" in revision.former.retired for each in plan.sheets for key in each.faults):
                cause = gettext(
                    "Sheets still hold values of a removed stat of this name, which could not be read. "
                    "Choose another name, or erase them on the page of the game's versions."
                )
            raise NotAllowed(" ".join((cause, *_first(unreadable))))
        former_game = campaign.game
        campaign.rules = revision.rules
        campaign.save(update_fields=["stored_rules"])
        version = _keep(campaign, plan, author)
        reason = Wording(campaign).say("The game changes: version {number}.", number=version.number)
        if _is_being_played(campaign):
            log.add_note(campaign, f"{reason}\n{version.changes}", author=author)
        for each in plan.sheets:
            sheet = without(each.after, {*erase, *(Thing("stat", key) for key in each.faults)})
            follow(each.owner, sheet, former_game, author=author, reason=reason)
        return _first(plan.lowered(voice))


def moved_on() -> str:
    return gettext("The game has changed since this preview. Read it again, then confirm.")


def as_found(campaign: Campaign, rules: Rules) -> GameVersion:
    """Unsaved, for a version that no GM wrote here: the one that the campaign began with."""
    return GameVersion(
        campaign=campaign, number=rules.edition, file=rules.file, stored_keys=rules.stored_keys, at=None
    )


def _keep(campaign: Campaign, plan: Plan, author: str) -> GameVersion:
    former, rules = plan.revision.former, plan.revision.rules
    if not campaign.game_versions.filter(number=former.edition).exists():
        as_found(campaign, former).save()
    with translation.override(campaign.language):
        return campaign.game_versions.create(
            number=rules.edition,
            file=rules.file,
            stored_keys=rules.stored_keys,
            author=author[:200],
            changes="\n".join(changes(plan.revision, campaign.voice())),
            remarks="\n".join(plan.lowered(campaign.voice())),
        )


def _is_being_played(campaign: Campaign) -> bool:
    """Until then the GM is still building it, and players have no rule to unlearn."""
    return campaign.entries.filter(kind__in=_PLAY).exists() and not Setup.objects.filter(campaign=campaign)


def _first(lines: list[str]) -> list[str]:
    if len(lines) <= _MOST_NAMED + 1:
        return lines
    return [*lines[:_MOST_NAMED], gettext("There are %(count)d more.") % {"count": len(lines) - _MOST_NAMED}]
