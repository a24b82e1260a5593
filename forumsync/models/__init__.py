from forumsync.models.forum import Forum, Host
from forumsync.models.outgoing import OutgoingPost
from forumsync.models.thread import Post, PostVersion, Thread

__all__ = ["Forum", "Host", "OutgoingPost", "Post", "PostVersion", "Thread"]
