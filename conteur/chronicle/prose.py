"""The players' posts, for a campaign that shows them."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from combat.models import Round, Submission
from referee.models import ProcessedPost


class Prose(NamedTuple):
    author: str
    text: str


def prose_by_round(rounds: QuerySet[Round]) -> dict[int, list[Prose]]:
    """Each post in its latest wording. A deleted post is gone from here too."""
    # By the post's number, which a move to another topic keeps, with the row that showed it last.
    found: defaultdict[int, dict[int, tuple[int, Prose]]] = defaultdict(dict)
    # A post whose orders the GM kept belongs to the round's later takes too.
    takes: defaultdict[tuple[object, ...], set[int]] = defaultdict(set)
    given = Submission.objects.filter(round__in=rounds.filter(take__gt=1), source__isnull=False)
    for take, *post in given.values_list("round", "round__encounter", "round__number", "source"):
        takes[*post].add(take)
    versions = ProcessedPost.objects.filter(
        round__encounter__in=rounds.values("encounter"), round__number__in=rounds.values("number")
    ).values_list(
        *("round", "version__post", "version__deleted", "version__post__author_name", "version__text"),
        *("round__encounter", "round__number", "version__post__remote_id"),
    )
    for round_, pk, deleted, author, text, *post in versions:
        for take in {round_, *takes.get(tuple(post), ())}:
            posts, number = found[take], post[-1]
            if not deleted:
                posts[number] = pk, Prose(author, text)
            elif number in posts and posts[number][0] == pk:
                del posts[number]
    return {round_: [prose for _, prose in posts.values()] for round_, posts in found.items()}
