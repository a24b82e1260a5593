"""The bot's own sentences, in a campaign's language and style, with the grammar of `rulesets.voice`."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext

from campaign.models import Campaign, Character, Entry, OwnSentence
from forumsync.frames import Frame
from forumsync.messages import Block, Message, Style
from forumsync.typed_marks import read_marks
from queries.prepared import prepared
from referee.words import dressing
from rulesets.people import Article, Person
from rulesets.phrases import Phrase, Verbatim
from rulesets.story import runs
from rulesets.story.narrator import Narrator, Telling
from rulesets.story.voice import StoryVoice

YEAR_SHOWN_BEYOND = timedelta(days=183)


class Wording:
    def __init__(self, campaign: Campaign, language: str | None = None) -> None:
        self.campaign = campaign
        self.language = language or campaign.language
        self.voice = campaign.voice(self.language)
        self.tells_stories = campaign.report_style == Campaign.ReportStyle.STORY
        colours = (campaign.title_colour, campaign.name_colour, campaign.harm_colour, campaign.relief_colour)
        self.palette = dressing.Palette(*colours) if self.tells_stories else dressing.Palette()

    @cached_property
    def narrator(self) -> Narrator:
        own = [each.sentence for each in _own_sentences(self.campaign.pk)]
        return Narrator(self.campaign.game, self.voice, self._article_of, own)

    def say(self, template: str, /, **values: object) -> str:
        """In a story, names stand out and creatures take their article."""
        with translation.override(self.language):
            return self.phrase(Phrase(Verbatim(gettext(template)), **values))

    def phrase(self, phrase: Phrase) -> str:
        if not self.tells_stories:
            return self.voice(phrase)
        line = StoryVoice(self.voice, self._article_of).line(phrase)
        opens_with_a_creature = line and line[0].stress is runs.Stress.CREATURE
        return self.palette.line(runs.capitalised(line) if opens_with_a_creature else line)

    def heading(self, title: str) -> Block:
        return self.palette.heading(title) if self.tells_stories else Block((title,), Style.HEADING)

    def narration(self, typed: str) -> tuple[str, ...]:
        """The GM's own lines, which a story lets hold bold, italics and links."""
        return tuple(read_marks(typed) if self.tells_stories else typed.splitlines())

    def fold(self, rolls: Iterable[str]) -> Block:
        return dressing.fold(self.say("The rolls"), rolls)

    def framed(self, *blocks: Block) -> Message:
        return Message(blocks, Frame.of(self.campaign.frame))

    def telling(self, entry: Entry) -> Telling:
        """Of an entry outside any fight. A roll that was asked for keeps its sum."""
        events = entry.events
        if entry.kind == Entry.Kind.ROLL:
            return Telling(self.narrator.sums(events))
        about = [person.id for event in events[:1] for person in event.people()]
        return self.narrator.tell(events, f"{entry.day}:{about}")

    def entry_blocks(self, entries: Iterable[Entry]) -> list[Block]:
        if not self.tells_stories:
            return [Block(tuple(self.voice.tell(entry.events))) for entry in entries]
        tellings = [self.telling(entry) for entry in entries]
        rolls = [line for each in tellings for line in each.rolls]
        return [
            *(self.palette.block(each.story) for each in tellings),
            *([self.fold(rolls)] if rolls else []),
        ]

    def moment(self, moment: datetime) -> str:
        """To the hour, in the campaign's time zone."""
        with translation.override(self.language):
            hour = date_format(moment.astimezone(self.campaign.zone), pgettext("format of an hour", "H:i"))
        return self.say("{day} at {hour}", day=self.day(moment), hour=hour)

    def day(self, moment: datetime) -> str:
        local = moment.astimezone(self.campaign.zone)
        with translation.override(self.language):
            first_of_month = pgettext("format of a month's first day", "l j F")
            day = date_format(local, first_of_month if local.day == 1 else "l j F")
        return f"{day} {local.year}" if moment - timezone.now() > YEAR_SHOWN_BEYOND else day

    def _article_of(self, person: Person) -> Article:
        return self._articles.get(person.id, Article.GUESSED if person.hidden else Article.NONE)

    @cached_property
    def _articles(self) -> dict[str, Article]:
        """Those that `person.hidden` does not tell. A campaign may have thousands of extras."""
        return {key: Article(article) for key, article in _stated_articles(self.campaign.pk)}


@prepared
def _own_sentences(campaign: int) -> QuerySet[OwnSentence]:
    return OwnSentence.objects.filter(campaign=campaign)


@prepared
def _stated_articles(campaign: int) -> QuerySet[Character, tuple[str, str]]:
    stated = Character.objects.filter(
        Q(npc=True, shown=True) | ~Q(article=Article.GUESSED), campaign=campaign
    )
    return stated.order_by().values_list("key", "article")
