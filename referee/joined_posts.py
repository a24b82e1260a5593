"""MyBB and Invision join a reply to its author's last post, which may date from before the thread's start."""

from forumsync.forum_dice import members_words
from forumsync.models import PostVersion
from referee.models import CampaignThread
from referee.replies import Answer
from referee.unit_of_work import thread_work


def take_orders_joined_to_the_start(campaign_thread: CampaignThread, stored: list[PostVersion]) -> None:
    """After a read. The post is played if that plays nothing old, and its author is told if not."""
    thread = campaign_thread.thread
    post = next((each.post for each in stored if each.post.remote_id == thread.starts_after), None)
    latest = list(post.versions.order_by("-pk")[:2]) if post and not post.from_bot else []
    if post is None or len(latest) < 2 or not latest[0].text.startswith(latest[1].text):
        return
    orders, old_orders = (campaign_thread.order_lines(members_words(each.text)) for each in latest)
    if orders == old_orders:
        return
    with thread_work(campaign_thread) as work:
        if old_orders:
            line = work.words.say(
                "Your orders are in a post from before the game began here, so they are not played. "
                "Post them again."
            )
            work.replies.append(Answer(campaign_thread, post.author_name, line))
        else:
            thread.store(starts_after=post.remote_id - 1)
