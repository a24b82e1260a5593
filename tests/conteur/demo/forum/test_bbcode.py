import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from conteur.demo.forum.bbcode import MAX_DEPTH, render

LINK = '<a href="{}" class="postlink" rel="nofollow noreferrer">{}</a>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[B]a[/b]\r\n[i]b[/i]", "<strong>a</strong><br><i>b</i>"),
        ("[u][strike]a[/strike][/u][hr]", "<u><strike>a</strike></u><hr>"),
        ("[center]{a}[/center]", '<div align="center">{a}</div>'),
        ("[color=#A00]a[/color]", '<font color="#A00">a</font>'),
        ("[size=18]a[/size]", '<span style="font-size: 18px; line-height: normal">a</span>'),
        ("[url=/t1-?a&b]c[/url]", LINK.format("/t1-?a&amp;b", "c")),
        ("[url]https://x.invalid[/url]", LINK.format("https://x.invalid", "https://x.invalid")),
        ("[list]\n[*]a\n[*]b\n[/list]", '<ul><li class="item">a</li><li class="item">b</li></ul>'),
        ("[list=1][*]a[/list]", '<ol type="1"><li class="item">a</li></ol>'),
        (
            '[quote="[A] <b>"][quote]a[/quote]b[/quote]',
            "<blockquote><div><cite>[A] &lt;b&gt; a écrit:</cite>"
            "<blockquote><div>a</div></blockquote>b</div></blockquote>",
        ),
        (
            "[code][b]<a> :)[/b][/code]",
            '<dl class="codebox"><dt>Code:</dt><dd><code>[b]&lt;a&gt; :)[/b]</code></dd></dl>',
        ),
        (
            "[spoiler]a[/spoiler]",
            '<dl class="codebox spoiler">'
            '<dt class="spoiler_title"><label><input type="checkbox">Spoiler:</label></dt>'
            '<dd><div class="spoiler_content">a</div></dd></dl>',
        ),
        ("[b][i]a[/b]b[/i]", "<strong><i>a</i></strong>b"),
        ("<b>&lt;", "&lt;b&gt;&amp;lt;"),
    ],
)
def test_tags_render_as_on_forumactif(text, html):
    assert render(text) == html


@pytest.mark.parametrize(
    "text",
    [
        "[b]a",
        "a[/b]",
        "[*]a",
        "[HRP : !passe]",
        "[blink]a[/blink]",
        "[color=red;top:0]a[/color]",
        "[url=javascript:a]b[/url]",
        "&#91;b]a&#x5B;/b] &#60;i&#62; &#58;)",
    ],
)
def test_what_is_no_tag_stays_as_typed(text):
    assert render(text) == text


def test_a_smiley_is_an_inline_image():
    [image] = BeautifulSoup(render("Bravo :) a:)"), "lxml").select("img[longdesc]")
    assert (image["alt"], image["src"].partition(",")[0]) == (":)", "data:image/svg+xml")


@pytest.mark.parametrize("text", ["[b][hide]a[/b]secret[/hide]", "[hide][hide]a[/hide]secret[/hide]"])
def test_no_other_tag_lets_hidden_text_out(text):
    assert "secret" not in render(text)
    assert "secret" in render(text, reveal=True)


def test_nesting_stops_at_a_depth():
    assert render("[b]" * 5000 + "a" + "[/b]" * 5000).count("<strong>") == MAX_DEPTH


TAGS = ["b", "url", "quote", "code", "spoiler", "hide", "list", "color"]
PIECES = [form.format(tag) for tag in TAGS for form in ("[{}]", "[/{}]", "[{}=")]
PIECES += ["[*]", "]", '"', "/", "\n", "</div>", "<script>", " onclick=a", "&#60;", " :) "]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_a_post_never_leaves_its_box_or_runs_a_script(text):
    page = BeautifulSoup(f"<div id=box>{render(text, reveal=True)}<hr id=end></div>", "lxml")
    assert page.select_one("#end").parent["id"] == "box"
    assert page.select("script, [onclick]") == []
