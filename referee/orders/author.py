"""The author of the post being played, and the bot's replies to them."""

from dataclasses import dataclass
from datetime import timedelta

from campaign.models import Campaign, Character, Entry
from combat.models import Round
from forumsync.inbound import routine
from forumsync.models import Post
from referee.accounts import plays_of
from referee.models import Account, CampaignThread
from referee.orders.allowance import Allowance
from referee.replies import Answer, Told
from referee.unit_of_work import UnitOfWork
from referee.words.wording import Wording
from rulesets.orders.stage import Speaker


def speaker_of(account: Account) -> Speaker:
    return Speaker(plays_of(account), account.is_gm)


@dataclass
class Author:
    work: UnitOfWork
    campaign_thread: CampaignThread
    post: Post
    account: Account

    def __post_init__(self) -> None:
        self.speaker = speaker_of(self.account)
        self.name = self.account.name
        self.allowance = Allowance(self.account, plays=bool(self.speaker.plays))

    @property
    def campaign(self) -> Campaign:
        return self.work.campaign

    @property
    def words(self) -> Wording:
        return self.work.words

    @property
    def round(self) -> Round | None:
        """The thread's, which this very post may have opened or settled."""
        return self.work.round_in(self.campaign_thread)

    @property
    def linked(self) -> bool:
        return self.speaker.gm or bool(self.speaker.plays)

    def character(self, key: str | None) -> Character:
        return self.campaign.characters.get(key=key or "")

    def answer(self, *lines: str) -> None:
        self.allowance.draw(*lines)
        self.work.replies += [Answer(self.campaign_thread, self.post.author_name, line) for line in lines]

    def may_be_answered(self, typed: str) -> bool:
        """For a line that the game can do without."""
        if not self.allowance.spent:
            return True
        if self.allowance.warn():
            line = self.words.say(
                "That is a lot for one hour. From “{typed}” on, your rolls and questions are not played "
                "until {moment}. Your orders for a fight still count.",
                typed=typed,
                moment=self.words.moment(self.allowance.renewed_at + timedelta(minutes=1)),
            )
            self.answer(line)
        return False

    def await_an_edit(self) -> None:
        """No list of topics would show it."""
        routine.watch_for_an_edit(self.campaign_thread.thread, self.post.remote_id)

    def refuse(self, typed: str, cause: str) -> None:
        self.await_an_edit()
        self.answer(self.words.say("Your line “{typed}”: {cause}", typed=typed, cause=cause))

    def tell(self, entry: Entry) -> None:
        Entry.objects.filter(pk=entry.pk).update(asked_in=self.post.permalink)
        self.campaign_thread.date([entry])
        if not entry.secret:
            self.allowance.draw(*self.words.voice.tell(entry.events))
            self.work.replies.append(Told(self.campaign_thread, entry))
