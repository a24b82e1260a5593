"""The wounded who did not heal, because they did not rest."""

from contextlib import suppress

from campaign.models import Activity, Change, Character, DowntimeDay, Night, UnreadableSheet
from referee.words.wording import Wording
from rulesets.phrases import Phrase
from rulesets.story.travellers import why_unhealed


def _causes(words: Wording, travellers: list[Character]) -> tuple[Phrase | None, list[Phrase]]:
    fighters = []
    for character in (each for each in travellers if not each.hidden):
        with suppress(UnreadableSheet):  # The night itself reports a sheet that does not read.
            fighters.append(character.fighter())
    return why_unhealed(words.campaign.game, words.campaign.rules, fighters)


def unhealed_in(words: Wording, nights: list[Night]) -> list[Character]:
    days = DowntimeDay.objects.filter(night=nights[-1], activity=Activity.ACTIVE, failed=False)
    wounded = words.campaign.characters.filter(days__in=days, state=Character.State.WOUNDED)
    return [each for each in wounded if any(_causes(words, [each]))]


def is_news(travellers: list[Character], nights: list[Night]) -> bool:
    """Nights that fall by themselves only tell those who have set out, or been wounded, since the last."""
    before = nights[0].clock.nights.filter(day=nights[0].day - 1, status=Night.Status.OVER).first()
    if not travellers or before is None or nights[-1].author:
        return bool(travellers)
    already = before.days.filter(character__in=travellers, activity=Activity.ACTIVE)
    wounds = Change.objects.filter(character__in=travellers, after__isnull=False, entry__wounds=True)
    rests = DowntimeDay.objects.filter(night__in=nights, character__in=travellers, activity=Activity.REST)
    has_set_out = already.count() < len(travellers) or rests.exists()
    return has_set_out or wounds.filter(entry__at__gt=before.started_at).exists()


def after_the_night(words: Wording, travellers: list[Character]) -> list[str]:
    cause, obstacles = _causes(words, travellers)
    lines: list[str] = [
        words.palette.line(words.narrator.sentence(each)) for each in (*obstacles, cause) if each
    ]
    return [*lines, words.say("To rest, write “!rest”.")] if cause else lines


def on_setting_out(words: Wording, traveller: Character) -> list[str]:
    cause, obstacles = _causes(words, [traveller])
    if cause:
        return [
            words.say(
                "Meanwhile, {who:his|her|their} wounds will not heal: that takes rest.", who=traveller.person
            )
        ]
    return [words.phrase(each) for each in obstacles]
