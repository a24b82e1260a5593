"""The wounded who did not heal, because they did not rest."""

from contextlib import suppress

from django.db.models import Q

from campaign.models import Activity, Change, Character, DowntimeDay, Night, UnreadableSheet
from referee.words.wording import Wording
from rulesets.story.common import unhealed


def heals_by_rest_alone(character: Character) -> bool:
    campaign = character.campaign
    with suppress(UnreadableSheet):  # The night itself reports a sheet that does not read.
        if character.state == Character.State.WOUNDED and not character.hidden:
            return not campaign.game.heals_on_the_road(campaign.rules, character.sheet)
    return False


def unhealed_in(nights: list[Night]) -> list[Character]:
    """Whoever got worse, or better, has a line of their own."""
    changed = Q(entry__wounds=True) | Q(entry__heals=True)
    days = DowntimeDay.objects.filter(night=nights[-1], activity=Activity.ACTIVE, failed=False).exclude(
        changed
    )
    wounded = nights[-1].clock.campaign.characters.filter(days__in=days, state=Character.State.WOUNDED)
    return list(filter(heals_by_rest_alone, wounded))


def is_news(travellers: list[Character], nights: list[Night]) -> bool:
    """Nights that fall by themselves only tell those who have set out, or been wounded, since the last."""
    before = nights[0].clock.nights.filter(day=nights[0].day - 1, status=Night.Status.OVER).first()
    if not travellers or before is None or nights[-1].author:
        return bool(travellers)
    already = before.days.filter(character__in=travellers, activity=Activity.ACTIVE)
    since = Change.objects.filter(character__in=travellers, after__isnull=False, entry__wounds=True)
    rested = DowntimeDay.objects.filter(night__in=nights, character__in=travellers, activity=Activity.REST)
    return (
        already.count() < len(travellers)
        or since.filter(entry__at__gt=before.started_at).exists()
        or rested.exists()
    )


def unhealed_lines(words: Wording, travellers: list[Character]) -> list[str]:
    if not travellers:
        return []
    cause = words.palette.line(words.narrator.sentence(unhealed([each.person for each in travellers])))
    return [cause, words.say("To rest, write “!rest”.")]
