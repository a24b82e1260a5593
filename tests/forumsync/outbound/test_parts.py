import pytest

from forumsync.errors import ForumError, Trouble
from forumsync.outbound import outbox
from forumsync.outbound.splitting import limit_after
from tests.practice import Notice

FIGHTERS = [f"Combattant {number} " + "x" * 100 for number in range(5)]
IN_PAIRS = ["\n".join(FIGHTERS[start : start + 2]) for start in (0, 2, 4)]


@pytest.mark.parametrize("known", [True, False], ids=["limit known", "limit learnt from a refusal"])
def test_a_long_report_is_split_between_fighters_and_keeps_its_place(game, known):
    game.board.max_length = 300
    if known:
        game.forum.store(max_post_length=300)
    post, _ = game.queue(*FIGHTERS), game.queue("Suite")
    game.send(post)
    assert (game.published(), len(game.requests("POST"))) == ([*IN_PAIRS, "Suite"], 4 if known else 5)
    assert (post.part, post.parts.last().remote_id, game.forum.max_post_length) == (3, 4, 300)
    assert len({part.reference for part in post.parts}) == 3


def test_a_refusal_that_names_no_limit_halves_the_post(game):
    game.forum.store(max_post_length=550)
    game.practice.inject(Notice("Votre message est trop long."))
    post = game.queue(*FIGHTERS)
    game.send(post)
    assert ("\n".join(game.published()).splitlines(), post.remote_id) == (FIGHTERS, game.topic.last_post.id)


@pytest.mark.parametrize("limit", ["2000", "2 000", "2\xa0000", "2,000"])
def test_the_limit_is_read_from_the_forum_s_words(adopted, limit):
    refusal = ForumError(Trouble.TOO_LONG, f"9 012 caractères, pour un maximum de {limit}.")
    assert limit_after(refusal, adopted.queue("x" * 9000)) == 2000


def test_a_post_that_cannot_be_made_short_enough_goes_to_the_gm(game):
    game.board.max_length = 10
    post = game.queue("Round 1")
    game.send(post)
    assert (post.status, post.trouble, game.forum.max_post_length) == ("refused", "too_long", 60_000)


@pytest.mark.parametrize(
    ("begun", "statuses"), [(False, ["cancelled"] * 3), (True, ["sent", "pending", "pending"])]
)
def test_cancelling_covers_all_parts_or_none(game, begun, statuses):
    game.forum.store(max_post_length=300, hourly_cap=1)
    post = game.queue(*FIGHTERS)
    if begun:
        game.send()
    assert outbox.cancel(post) is not begun
    assert [part.status for part in post.parts] == statuses
