"""What the bot has to say to a thread's posts. It is collected, so that it goes out together."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.models import Entry
from forumsync.messages import Block, Message
from referee import posting
from referee.models import CampaignThread
from referee.words.wording import Wording
from rulesets.people import Person


@dataclass(frozen=True)
class Answer:
    """A line for a post's author."""

    campaign_thread: CampaignThread
    to: str
    line: str


@dataclass(frozen=True)
class Told:
    """A roll, or care, that a post asked for."""

    campaign_thread: CampaignThread
    entry: Entry


Reply = Answer | Told


@dataclass(frozen=True)
class ReplyPost:
    campaign_thread: CampaignThread
    message: Message
    entries: list[Entry]

    @property
    def changes_nothing(self) -> bool:
        return all(entry.kind == Entry.Kind.ROLL for entry in self.entries)


def posts_for(replies: list[Reply]) -> Iterator[ReplyPost]:
    """Rolls and care are story, and stay in their thread. Answers go to the out-of-character topic."""
    for campaign_thread in dict.fromkeys(reply.campaign_thread for reply in replies):
        own = [reply for reply in replies if reply.campaign_thread == campaign_thread]
        words, ooc = Wording(campaign_thread.campaign), posting.ooc_thread(campaign_thread)
        entries = [reply.entry for reply in own if isinstance(reply, Told)]
        story = words.entry_blocks(entries)
        answers = _by_author(words, [reply for reply in own if isinstance(reply, Answer)])
        if ooc == campaign_thread:
            story, answers = story + answers, []
        if story:
            yield ReplyPost(campaign_thread, Message(tuple(story)), entries)
        if answers:
            yield ReplyPost(ooc, Message(tuple(answers)), [])


def _by_author(words: Wording, answers: list[Answer]) -> list[Block]:
    lines: dict[str, dict[str, None]] = {}
    for answer in answers:
        lines.setdefault(answer.to, {})[answer.line] = None
    return [Block((words.say("For {name}:", name=Person("", name)), *own)) for name, own in lines.items()]
