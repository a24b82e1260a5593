import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from forumsync.engines import ENGINES
from forumsync.frames import Frame, check_frame
from forumsync.messages import Block, Message
from forumsync.models import Forum
from forumsync.outbound import outbox
from forumsync.outbound.fitting import as_posted, frame_obstacle
from tests.forumsync.factories import ThreadFactory

BANNER = "[center][img]https://example.org/b.png[/img][/center]\n[quote]{rapport}[/quote]"


@pytest.mark.parametrize(
    "written",
    [
        "",
        BANNER,
        "[HRP] [hr]\r\n{ Compte rendu }\r\n[table][tr][td]fin[/td][/tr][/table]",
        '<style>.rp > b { color: red }</style><div class="rp"><img src="b.png"><p>[b]{report}[/b]<br/></div>',
    ],
)
def test_a_board_s_usual_frames_are_taken(written):
    check_frame(written)
    assert bool(Frame.of(written)) == bool(written)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("[center]rien[/center]", "Write {report} once"),
        ("{report}{rapport}", "Write {report} once"),
        ("[center]{report}", "[center] is never closed"),
        ("{report}[/b]", "[/b] closes a tag that was not opened"),
        ("[hide]{report}[/hide]", "inside [hide]"),
        ('[quote="{report}"]x[/quote]', "closes a tag"),
        ("<div>{report}", "<div> is never closed"),
        ("{report}</div>", "</div> closes a tag"),
        ('<div title="{report}"></div>', "goes between tags"),
        ("<style>{report}</style>", "goes between tags"),
        ("<b></b><!-- {report} -->", "goes between tags"),
        ("<b>{report}</b><!-- ", "in the middle of a tag or of a comment"),
        ("<script>x()</script>{report}", "take out <script>"),
        ("<img src=x onerror=x()>{report}", "take out onerror"),
        ('<a href=" JavaScript:x()">a</a>{report}', "take out href"),
        ("x" * 5000 + "{report}", "5000 characters at most"),
    ],
)
def test_a_frame_that_would_hide_the_report_or_break_the_page_is_refused(written, cause):
    with translation.override("en"), pytest.raises(ValidationError) as refusal:
        check_frame(written)
    assert cause in refusal.value.message


@pytest.mark.parametrize(
    ("written", "settings", "cause"),
    [
        ("<div>{report}</div>", {"engine": "forumactif"}, ""),
        ("<div>{report}</div>", {"engine": "phpbb"}, "it takes no HTML"),
        ("<div>{report}</div>", {"engine": "forumactif", "takes_html": False}, "it takes no HTML"),
        ("[b]{report}[/b]", {"engine": "discourse"}, "it takes no BBCode"),
        ("[b]{report}[/b]", {"engine": "invision"}, "it takes no BBCode"),
        ("[b]{report}[/b]", {"engine": "xenforo"}, ""),
        (BANNER, {"links": "as_text"}, "it takes no links"),
        ("[size=30]A[/size]{report}", {"takes_sizes": False}, "it takes no text sizes"),
        ("x" * 101 + "{report}", {"max_post_length": 200}, "its posts are too short for it"),
    ],
)
def test_a_forum_that_cannot_take_a_frame_gets_the_report_alone(written, settings, cause):
    frame, forum = Frame.of(written), Forum(**settings)
    with translation.override("en"):
        assert frame_obstacle(frame, forum) == cause
    assert as_posted(Message((Block(("Round 1",)),), frame), forum, "en").frame == (None if cause else frame)


def test_each_part_of_a_long_report_is_framed_with_its_reference_outside(db):
    thread = ThreadFactory(forum__max_post_length=300)
    lines = tuple(f"Ligne {number} du récit." for number in range(25))
    last = outbox.queue(thread, Message((Block(lines),), Frame.of("[center]{rapport}[/center]")), "fr")
    texts = [ENGINES["forumactif"].render(part.message) for part in last.parts]
    assert (len(texts) > 1, max(map(len, texts)) <= 300) == (True, True)
    for text, part in zip(texts, last.parts, strict=True):
        assert text.startswith("[center]Ligne")
        assert text.replace("\xa0", " ").endswith(f".[/center]\n[size=10]réf. {part.reference}[/size]")
