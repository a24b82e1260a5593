import pytest

from tests.forumsync.engines.boards import DATE, Post, phpbb, read, seen


def test_members_and_guests_are_read_without_notes_or_signatures():
    topic = read(phpbb(Post(11, "Vite<br>\n!fuis", note="Modifié"), Post(12, "!aide", "Passant", None)))
    assert seen(topic) == [(11, "Beren", "4", "Vite\n!fuis"), (12, "Passant", None, "!aide")]
    assert (topic.engine, topic.title, topic.posts[0].date_text, topic.guessed) == (
        "phpbb",
        "Le Pont",
        DATE,
        False,
    )


def test_smileys_are_kept_and_quotes_and_code_are_not():
    text = (
        'Bien <img class="smilies" alt=":D"><img class="postimage" alt="Image"><blockquote>!fuis</blockquote>'
        '!passe<div class="codebox"><p>Code</p><pre><code>!fuis</code></pre></div><ul><li>un<li>deux</ul>'
    )
    assert read(phpbb(Post(11, text))).posts[0].text == "Bien :D\n!passe\nun\ndeux"


@pytest.mark.parametrize(
    ("post", "visibility"),
    [
        (Post(11, state="deleted"), "deleted"),
        (Post(11, notice='<input name="action[restore]">'), "deleted"),
        (Post(11, notice='<p class="post-notice unapproved"></p>'), "unapproved"),
        (Post(11, notice='<input name="action[approve]">'), "unapproved"),
        (Post(11, notice='<p class="post-notice reported"></p>'), "visible"),
    ],
)
def test_a_post_that_only_moderators_see_is_marked(post, visibility):
    assert read(phpbb(post)).posts[0].visibility == visibility


def test_the_next_page_is_not_the_next_topic():
    links = '<a rel="next" href="?t=2&amp;view=next">Sujet</a><a rel="next" href="?t=2&amp;start=10">›</a>'
    topic = read(phpbb(Post(11), top=links))
    assert (topic.next_page, topic.next_offset) == ("?t=2&start=10", 10)


@pytest.mark.parametrize(("icon", "locked"), [("fa-lock", True), ("fa-reply", False)])
def test_the_reply_button_tells_a_locked_topic(icon, locked):
    assert (
        read(phpbb(Post(11), top=f'<a href="posting.php?mode=reply"><i class="{icon}"></i></a>')).locked
        is locked
    )
