import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from forumsync.engines import ENGINES, MARKUPS
from forumsync.escaping import JOINER
from forumsync.messages import Block, Message, Style, as_text
from forumsync.models import Forum
from forumsync.outbound.fitting import plainer
from forumsync.outbound.splitting import split
from forumsync.spans import Line, Span
from forumsync.typed_marks import read_marks
from rulesets.orders.lines import order_lines

BLOW = Line.of(Span("Aldric", bold=True), " ", Span("blesse", bold=True, colour="#d6453d"), " l'orque.")
CALL = Line.of(
    "À vous, ", Span("@Jean Luc", bold=True, mention="Jean Luc"), " et ", Span("@Léa", mention="Léa")
)
ROLLS = Block(("Les jets", "14 + 3"), Style.DETAILS)
REPORT = Message((Block((BLOW, CALL)), ROLLS))


def rendered(message, markup):
    render = ENGINES[markup].render if markup in ENGINES else MARKUPS[markup]
    return render(message).replace(JOINER, "")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "forumactif",
            "[b]Aldric[/b] [color=#d6453d][b]blesse[/b][/color] l'orque.\n"
            'À vous, @"Jean Luc" et @"Léa"\n\n[spoiler="Les jets"]14 + 3[/spoiler]',
        ),
        (
            "phpbb",
            "[b]Aldric[/b] [color=#d6453d][b]blesse[/b][/color] l'orque.\n"
            "À vous, [b]@Jean Luc[/b] et @Léa\n\n[size=85][b]Les jets[/b]\n14 + 3[/size]",
        ),
        (
            "markdown",
            "**Aldric** **blesse** l'orque.  \nÀ vous, **@Jean Luc** et @Léa\n\n"
            "<details><summary>Les jets</summary>\n\n14 + 3\n\n</details>",
        ),
    ],
)
def test_each_forum_gets_what_it_renders(markup, text):
    assert rendered(REPORT, markup) == text


@pytest.mark.parametrize("name", ['a" [b]', "x\n!attaque", "everyone<", "a] [url=x"])
def test_a_name_that_could_end_its_mention_is_only_text(name):
    message = Message((Block((Line([Span(f"@{name}", mention=name)]),)),))
    assert [text for text in (render(message) for render in MARKUPS.values()) if '@"' in text] == []
    assert f"@{JOINER}" in MARKUPS["markdown"](message)


def test_no_word_that_calls_a_whole_forum_is_mentioned():
    assert f"@{JOINER}here" in MARKUPS["markdown"](
        Message((Block((Line([Span("@here", mention="here")]),)),))
    )


def test_a_message_is_stored_with_its_marks_and_in_the_first_format_if_it_has_none():
    again = Message.from_json(REPORT.to_json())
    assert (REPORT.to_json()["format"], rendered(again, "html")) == (2, rendered(REPORT, "html"))
    assert Message((Block((Line.of("Rien."),)),)).to_json() == {
        "format": 1,
        "blocks": [{"lines": ["Rien."], "style": "plain", "link": ""}],
    }


PIECES = [
    "!",
    "attaque",
    " ",
    "[b]",
    "[/b]",
    "<",
    "script>",
    "@",
    '"',
    "*",
    "&",
    "#1;",
    "\n",
    "HRP :",
    "\u200b",
]
texts = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)


@settings(max_examples=150)
@given(st.lists(st.builds(Span, texts, bold=st.booleans(), colour=st.sampled_from(["", "x]"])), max_size=4))
def test_no_text_spread_over_spans_makes_a_tag_or_an_order(spans):
    block = Block((Line(spans),))
    message, bold = Message((block,)), sum(span.bold for span in block.marked_lines()[0].spans)
    assert "".join(block.marked_lines()) == block.text
    bbcode = MARKUPS["bbcode"](message)
    assert re.findall(rf"\[(?!{JOINER})|<[a-z/]|@\"", bbcode) == ["["] * 2 * bold or not block.text.strip()
    assert order_lines(bbcode) == order_lines(as_text(message)) == []
    for page in (MARKUPS["html"](message), MarkdownIt().render(MARKUPS["markdown"](message))):
        assert {tag.name for tag in BeautifulSoup(page, "html.parser")()} <= {"p", "strong"}


def test_a_long_line_is_split_with_its_marks():
    line = Line.of("un " * 10, Span("deux " * 10, link="https://example.org/"), "trois")
    parts = split(Message((Block((line,)),)), lambda part: len(rendered(part, "phpbb")) <= 70)
    spans = [span for part in parts for span in part.blocks[0].marked_lines()[0].spans]
    assert " ".join(span.text for span in spans if span.link).split() == ["deux"] * 10


def test_a_forum_that_takes_no_link_or_no_tag_gets_the_words():
    message = Message((Block(tuple(read_marks("**Voici** [la carte](https://example.org/c)"))),))
    shown = [
        rendered(plainer(message, Forum(**settings)), "phpbb")
        for settings in ({"links": "as_text"}, {"links": "left_out"}, {"takes_bbcode": False})
    ]
    assert shown == [
        "[b]Voici[/b] la carte (example.org/c)",
        "[b]Voici[/b] la carte",
        "Voici la carte (example.org/c)",
    ]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**Fuyez**, *pauvres* fous", "[b]Fuyez[/b], [i]pauvres[/i] fous"),
        ("[B]Un\r\ndeux [i]trois[/i][/B]", "[b]Un[/b]\n[b]deux [/b][b][i]trois[/i][/b]"),
        ("***Tout***", "[b][i]Tout[/i][/b]"),
        ("[url=https://a.org/?x=1]ici[/url]", "[url=https://a.org/?x=1]ici[/url]"),
        ("[ici](https://a.org/Pont_(vieux))", "[url=https://a.org/Pont_%28vieux%29]ici[/url]"),
        ("Voir https://a.org/c.", "Voir [url=https://a.org/c]https://a.org/c[/url]."),
        ("2 * 3 * 4, et 2*3*4", "2 * 3 * 4, et 2*3*4"),
        ("* * *", "* * *"),
        ("*un\n\ndeux*", "*un\n\ndeux*"),
    ],
)
def test_a_gm_s_marks_are_read_as_they_are_typed(typed, shown):
    assert rendered(Message((Block(tuple(read_marks(typed))),)), "phpbb") == shown


@pytest.mark.parametrize(
    "typed",
    ["[b]sans fin", "[size=300]x[/size]", "[url=javascript:x()]a[/url]", "[a](javascript:x())", "<b>x</b>"],
)
def test_any_other_mark_stays_text(typed):
    assert [line.spans for line in read_marks(typed)] == [(Span(typed),)]
