"""Whom the orders of a post can name."""

import logging
import re
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Campaign, Character
from combat.models import Encounter, Participant, Round
from combat.state import current_fight
from forumsync.models import PostVersion
from queries.prepared import prepared
from rulesets import storage
from rulesets.fight import Fighter
from rulesets.reading import Reader
from rulesets.text.spelling import fold

logger = logging.getLogger(__name__)

# Of the GM's latest posts, so many are searched for names: this is done for each post that is played.
STORY_READ = 200


def reader_for(
    campaign: Campaign, round_: Round | None, clock: int | None = None
) -> tuple[Reader[Any, Any], set[str]]:
    """With the keys of those who are in the fight. `tous` names the group of `clock`, if it has one."""
    fight = current_fight(round_) if round_ else None
    fighters = fight.fighters if fight else {}
    names = {fold(fighter.person.name) for fighter in fighters.values()}
    outside = [
        each for each in _in_play(campaign.pk) if each.key not in fighters and fold(each.name) not in names
    ]
    for character in outside:
        character.campaign = campaign
    public = {fold(each.name) for each in outside if not each.hidden}
    hidden = [each for each in outside if fold(each.name) not in public]
    met = _met(campaign, hidden) if hidden else []
    bystanders = filter(None, map(_readable, (each for each in outside if not each.hidden or each in met)))
    unseen = filter(None, map(_readable, (each for each in hidden if each not in met)))
    rules = fight.rules if fight else campaign.rules
    group = set(campaign.characters.filter(clock=clock).values_list("key", flat=True)) if clock else None
    return Reader(campaign.game, rules, fight, bystanders, unseen, campaign.lists, group or None), set(
        fighters
    )


@prepared
def _in_play(campaign: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign, retired=False, extra=False)


def _met(campaign: Campaign, hidden: list[Character]) -> list[Character]:
    """Those whom the players have seen fight, or whose name the GM has lately posted."""
    started = campaign.encounters.exclude(status=Encounter.Status.PREPARED)
    fought = set(Participant.objects.filter(encounter__in=started).values_list("character", flat=True))
    # A guest who takes the GM's name is not the GM.
    by_a_gm = Q(pk__in=())
    for gm in campaign.accounts.filter(is_gm=True):
        by_a_gm |= gm.as_author("post__")
    posted = PostVersion.objects.filter(by_a_gm, post__thread__campaign_thread__campaign=campaign)
    story = "\n".join(posted.order_by("-pk").values_list("text", flat=True)[:STORY_READ]).casefold()
    return [each for each in hidden if each.pk in fought or _mentions(story, each.name.casefold())]


def _mentions(story: str, name: str) -> bool:
    return name in story and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", story))


def _readable(character: Character) -> Fighter | None:
    try:
        return character.fighter()
    except storage.UNREADABLE:
        logger.exception(
            "campaign %s: the sheet of character %s does not read", character.campaign_id, character.pk
        )
        return None
