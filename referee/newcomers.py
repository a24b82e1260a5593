"""Someone who asks to play a character that the campaign lacks."""

import re

from campaign.models import Character
from forumsync.models import Post, PostVersion
from referee.models import CampaignThread, Notice
from referee.replies import Answer
from referee.unit_of_work import UnitOfWork, unit_of_work

# Of the author's posts in the thread, so many are looked at.
LOOKED_AT = 3
_VALUE = re.compile(r"^[^!\n]{1,40}?[^\W\d][^\w\n]{1,8}d?\d", re.MULTILINE)


def post_with_the_sheet(post: Post) -> PostVersion | None:
    """This post as it now stands, or one just before it, if it has two labels with a figure."""
    own = post.thread.posts.filter(
        author_id=post.author_id, author_name=post.author_name, remote_id__lte=post.remote_id
    )
    for each in own.order_by("-remote_id")[:LOOKED_AT]:
        version = each.versions.order_by("pk").last()
        if version and not version.deleted and _VALUE.findall(re.sub(r"[,;|/·] ?", "\n", version.text))[1:]:
            return version
    return None


def welcome(work: UnitOfWork, campaign_thread: CampaignThread, player: str, character: Character) -> None:
    line = work.words.say(
        "The GM accepts {who}, whom you now play. Write !help for the orders.", who=character.person
    )
    work.replies.append(Answer(campaign_thread, player, line))


def turn_down(notice: Notice) -> None:
    with unit_of_work(notice.campaign) as work:
        if notice.post and notice.campaign.notices.filter(pk=notice.pk, settled=False).update(settled=True):
            line = work.words.say("The GM does not accept “{name}” as it stands.", name=notice.text)
            work.replies.append(Answer(notice.post.thread.campaign_thread, notice.post.author_name, line))
