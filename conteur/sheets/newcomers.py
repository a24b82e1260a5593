"""A sheet that a newcomer has posted, read for the GM to accept."""

from contextlib import suppress
from dataclasses import dataclass, field

from django.utils.translation import get_language, gettext

from campaign import log
from campaign.errors import NotAllowed
from campaign.models import Campaign, Character
from conteur.sheets.grids import read_grid
from conteur.sheets.headings import NAME, Headings
from conteur.sheets.reading import Batch, ReadCharacter, read_batch
from conteur.sheets.records import SheetFaults
from conteur.sheets.sections import Sections, sections
from conteur.sheets.storing import require_free_name
from referee import accounts, newcomers
from referee.models import Notice
from referee.unit_of_work import unit_of_work
from rulesets.downtime import dealings
from rulesets.orders.dealings import entries, lots_in
from rulesets.phrases import Mistake
from rulesets.sheets import Sheet
from rulesets.text.spelling import fold


@dataclass
class Newcomer:
    # Not saved yet.
    character: Character
    # None if none was posted, or if it has faults.
    sheet: Sheet | None = None
    faults: list[str] = field(default_factory=list)
    remarks: list[tuple[str, list[str]]] = field(default_factory=list)
    # Of the post that holds the sheet.
    version: int = 0


def read(notice: Notice) -> Newcomer:
    """A player's post says who they are, and never that they are an NPC."""
    campaign, post = notice.campaign, notice.post
    newcomer = Newcomer(
        Character(campaign=campaign, name=notice.text, player_name=post.author_name if post else "")
    )
    if not post or not (version := newcomers.post_with_the_sheet(post)):
        return newcomer
    newcomer.version, character, headings = version.pk, newcomer.character, Headings(campaign.game)
    posted = sections(version.text, headings)
    character.description = "\n".join(posted.description)[:5000]
    try:
        batch, found = _sheet_named(campaign, headings, notice.text, "\n".join(posted.sheet))
    except SheetFaults as faults:
        newcomer.faults = list(faults.lines)
        return newcomer
    newcomer.sheet, left_out = _furnished(campaign, found.sheet, posted)
    newcomer.remarks, character.name = batch.worded_remarks, found.name
    if left_out:
        newcomer.remarks.append((gettext("Left out of the inventory"), left_out))
    character.gender = found.who.get("gender", character.gender)
    character.nicknames = found.who.get("nicknames", "")
    return newcomer


def accept(notice: Notice, newcomer: Newcomer, author: str) -> Character:
    """With no sheet that reads, they get an ordinary fighter's. Raises NotAllowed."""
    campaign, character = notice.campaign, newcomer.character
    with unit_of_work(campaign) as work:
        if not notice.post or not campaign.notices.filter(pk=notice.pk, settled=False).update(settled=True):
            raise NotAllowed(gettext("This has already been settled."))
        others = campaign.characters.filter(extra=False, retired=False).values_list("name", flat=True)
        require_free_name(character.name, others)
        log.add_character(
            character, newcomer.sheet or campaign.game.plain_sheet(campaign.rules), author=author
        )
        campaign_thread = notice.post.thread.campaign_thread
        account = accounts.author_of(campaign_thread, notice.post)
        accounts.link(account, [*account.characters.all(), character], is_gm=account.is_gm)
        newcomers.welcome(work, campaign_thread, account.name, character)
    return character


def _furnished(campaign: Campaign, sheet: Sheet, posted: Sections) -> tuple[Sheet, list[str]]:
    """With what could not be read, and why."""
    sums = [f"{each} coins" if each[-1].isdecimal() else each for each in posted.money]
    game, rules, lists, left_out = campaign.game, campaign.rules, campaign.lists, []
    for typed in entries("\n".join([*posted.belongings, *sums])):
        try:
            lots = lots_in(typed, game.vocabulary, lists, english=campaign.language == "en")
            sheet = dealings.furnished(game, rules, lists, sheet, lots)
        except Mistake as mistake:
            left_out.append(f"{typed} — {campaign.voice(get_language())(mistake.phrase)}")
    return sheet, left_out


def _sheet_named(campaign: Campaign, headings: Headings, name: str, text: str) -> tuple[Batch, ReadCharacter]:
    """The post need not repeat the name. Raises SheetFaults."""
    with suppress(SheetFaults):
        batch = read_batch(read_grid(text.encode(), headings), headings, campaign.rules, {})
        if found := [each for each in batch.characters if fold(name) in fold(each.name)]:
            return batch, found[0]
    titled = f"{headings.heading(NAME, campaign.language)}: {name}\n{text}"
    batch = read_batch(read_grid(titled.encode(), headings), headings, campaign.rules, {})
    return batch, batch.characters[0]
