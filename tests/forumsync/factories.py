import factory
from factory.django import DjangoModelFactory

from forumsync.models import Forum, Post, PostVersion, Thread


class ForumFactory(DjangoModelFactory):
    class Meta:
        model = Forum

    name = "Les Marches"
    base_url = factory.Sequence(lambda n: f"https://marches{n}.invalid/")
    engine = "forumactif"
    bot_username = "Conteur"
    request_gap = 0


class ThreadFactory(DjangoModelFactory):
    class Meta:
        model = Thread

    forum = factory.SubFactory(ForumFactory)
    topic_id = factory.Sequence(lambda n: n + 1)
    title = "Le gué"
    url = factory.LazyAttribute(lambda thread: f"{thread.forum.base_url}t{thread.topic_id}-le-gue")
    starts_after = 0


class PostFactory(DjangoModelFactory):
    class Meta:
        model = Post

    thread = factory.SubFactory(ThreadFactory)
    remote_id = factory.Sequence(lambda n: n + 1)
    author_id = "7"
    author_name = "Aude"
    permalink = factory.LazyAttribute(lambda post: f"{post.thread.url}#{post.remote_id}")


class PostVersionFactory(DjangoModelFactory):
    class Meta:
        model = PostVersion

    post = factory.SubFactory(PostFactory)
    text = "Aude tend l'oreille."
