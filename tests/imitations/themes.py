"""A topic's page in each engine that is only read: our own markup, with its classes and addresses.

Each post bears a quote, code and a signature, all of which hold an order that must not be read.
"""

import re
from dataclasses import dataclass
from html import escape

from django.http import HttpResponseNotFound

from tests.imitations import Imitation


@dataclass(frozen=True)
class Theme:
    engine: str
    # Of the first page, then of a later one, with `{page}` or `{offset}`.
    first: str
    later: str
    page: str
    post: str
    # A post's permalink and the reply form, for topic 1 and post 2.
    permalink: str = ""
    reply: str = ""


THEMES = {
    "xenforo 2": Theme(
        "xenforo",
        "/forum/threads/le-pont.1/",
        "/forum/threads/le-pont.1/page-{page}",
        '<html id="XF"><body><h1>{title}</h1><nav class="pageNav">{pager}</nav>{posts}</body></html>',
        """<article class="message" data-author="{name}" data-content="post-{id}"><h4 class="message-name">
        <a href="/forum/members/x.{member}/" data-user-id="{member}">{name}</a></h4>
        <article class="message-body"><div class="bbWrapper"><blockquote class="bbCodeBlock--quote">!fuit
        </blockquote><div class="bbCodeBlock--code">!fuit</div>{text}</div></article>
        <aside class="message-signature"><div class="bbWrapper">!fuit</div></aside></article>""",
        "/forum/index.php?posts/2/",
        "/forum/threads/le-pont.1/reply",
    ),
    "xenforo 1": Theme(
        "xenforo",
        "/index.php?threads/le-pont.1/",
        "/index.php?threads/le-pont.1/page-{page}",
        (
            '<html id="XenForo"><body><h1>{title}</h1><div class="PageNav">{pager}</div><ol>{posts}</ol>'
            "</body></html>"
        ),
        """<li id="post-{id}" class="message"><div class="messageUserInfo"><h3 class="userText">
        <a class="username" href="index.php?members/x.{member}/">{name}</a></h3></div>
        <blockquote class="messageText"><div class="bbCodeQuote">!fuit</div>
        <div class="bbCodeCode">!fuit</div>
        {text}</blockquote><div class="signature">!fuit</div><div id="likes-post-9"></div></li>""",
        "/index.php?posts/2/",
        "/index.php?threads/le-pont.1/reply",
    ),
    "invision 4": Theme(
        "invision",
        "/topic/1-le-pont/",
        "/topic/1-le-pont/?page={page}",
        """<html><body><main id="ipsLayout_body"><h1>{title}</h1><ul class="ipsPagination">{pager}
        <li class="ipsPagination_inactive"><a rel="next" href="/topic/1-le-pont/?page=99">Next</a></li></ul>
        {posts}</main></body></html>""",
        """<article id="elComment_{id}" class="cPost"><aside><h3 class="cAuthorPane_author"><strong>
        <button>OP</button> <span>{name}</span></strong></h3></aside>
        <div data-quotedata='{{"userid":{member}}}'><div data-role="commentContent">
        <blockquote class="ipsQuote">!fuit</blockquote><pre class="ipsCode">!fuit</pre><p>{text}</p>
        <span data-excludequote>Edited</span></div><div data-role="memberSignature">!fuit</div></div>
        </article>""",
        "/index.php?app=forums&module=forums&controller=topic&id=1&do=findComment&comment=2",
        "/topic/1-le-pont/#replyForm",
    ),
    "invision 5": Theme(
        "invision",
        "/index.php?/topic/1-le-pont/",
        "/index.php?/topic/1-le-pont/&page={page}",
        '<html><body><h1>{title}</h1><ul class="ipsPagination">{pager}</ul>{posts}</body></html>',
        """<article id="elComment_{id}" class="ipsEntry"><h3 class="ipsEntry__username">
        <a href="/index.php?/profile/{member}-x/">{name}</a></h3><div data-role="commentContent">
        <blockquote>!fuit</blockquote><p>{text}</p></div></article>""",
    ),
    "smf 2": Theme(
        "smf",
        "/index.php?topic=1.0",
        "/index.php?topic=1.{offset}",
        """<html><head><title>{title}</title><link rel="next" href="/index.php?topic=1.0;prev_next=next">
        </head>
        <body><div class="pagelinks">{pager}</div><div id="forumposts">{posts}</div></body></html>""",
        """<div class="windowbg"><div class="poster"><h4>
        <a href="/index.php?action=profile;u={member}">{name}</a>
        </h4></div><div class="post"><div class="inner" id="msg_{id}"><div class="quoteheader">Quote</div>
        <blockquote>!fuit</blockquote><code class="bbc_code">!fuit</code>{text}</div></div>
        <div class="signature">!fuit</div></div>""",
        "/index.php?topic=1.msg2#msg2",
        "/index.php?action=post;topic=1.0",
    ),
    "vbulletin 3": Theme(
        "vbulletin",
        "/showthread.php?t=1",
        "/showthread.php?t=1&page={page}",
        (
            '<html><body><h1>{title}</h1><a id="poststop"></a>'
            '<div class="pagenav">{pager}</div>{posts}</body></html>'
        ),
        """<table id="post{id}"><tr><td><a id="postcount{id}">1</a><div id="postmenu_{id}">
        <a class="bigusername" href="member.php?s=0&amp;u={member}">{name}</a></div></td><td>
        <div id="post_message_{id}"><div><div class="smallfont">Quote:</div><table><tr><td>!fuit</td>
        </tr></table>
        </div><blockquote>{text}</blockquote></div><div>____<br>!fuit</div></td></tr></table>""",
        "/showthread.php?p=2#post2",
        "/newreply.php?do=newreply&t=1",
    ),
    "vbulletin 4": Theme(
        "vbulletin",
        "/threads/1-Le-pont",
        "/threads/1-Le-pont/page{page}",
        """<html id="vbulletin_html"><body><h1>{title}</h1><div class="pagination">{pager}</div><ol>{posts}
        <li id="post_96558"><div class="username_container"><span class="username">Advert</span></div>
        <div id="post_message_96558">!fuit</div></li></ol></body></html>""",
        """<li id="post_{id}"><a id="postcount{id}"></a><div class="username_container">
        <a class="username" href="members/{member}-x">{name}</a></div><div id="post_message_{id}">
        <blockquote class="postcontent"><div class="bbcode_container">!fuit</div>{text}</blockquote></div>
        <blockquote class="signature">!fuit</blockquote></li>""",
    ),
    "jcink": Theme(
        "jcink",
        "/index.php?showtopic=1",
        "/index.php?showtopic=1&st={offset}",
        """<html><body><a href="index.php?showuser=99">Me</a><span class="topic-title">{title}</span>
        <span class="pagination">{pager}</span>{posts}</body></html>""",
        """<span class="post-normal"><table><tr><td><a name="entry{id}"></a><span class="normalname">
        <a href="index.php?showuser={member}">{name}</a></span></td></tr><tr><td>
        <div class="postcolor" id="pid_{id}">
        <table id="QUOTE-WRAP"><tr><td id="QUOTE">!fuit</td></tr>
        </table>{text}<span class="edit">Edited</span></div>
        <div class="signature">!fuit</div></td></tr></table></span>""",
        "/index.php?showtopic=1&view=findpost&p=2",
        "/index.php?showtopic=1&view=getlastpost",
    ),
    "jcink, a skin of its own": Theme(
        "jcink",
        "/index.php?showtopic=1",
        "/index.php?showtopic=1&st={offset}",
        """<html><body><header><a href="index.php?showuser=99">Me</a></header>
        <b class="topic-title">{title}</b>
        <span class="pagination">{pager}</span><main>{posts}</main></body></html>""",
        """<section><div class="pr-j"><a href="index.php?showuser={member}">{name}</a></div>
        <div><div class="postcolor" id="pid_{id}">{text}</div></div></section>""",
    ),
    "proboards": Theme(
        "proboards",
        "/thread/1/le-pont",
        "/thread/1/le-pont?page={page}",
        """<html><body><a class="user-link" href="/user/99">Me</a><h1>{title}</h1>
        <ul class="ui-pagination">{pager}</ul><table>{posts}</table></body></html>""",
        """<tr id="post-{id}" class="item post"><td><table><tr><td class="left-panel">
        <div class="mini-profile">
        <a class="user-link" href="/user/{member}">{name}</a></div></td><td class="content"><article>
        <div class="message"><div class="quote">
        <a class="user-link" href="/user/98">X</a>!fuit</div>{text}</div>
        </article></td></tr><tr><td><div class="signature">!fuit</div></td></tr></table></td></tr>""",
        "/post/2/thread",
        "/post/new/1",
    ),
}
# Their addresses are of no known shape, or they are read from a saved page alone.
VBULLETIN_5 = Theme(
    "vbulletin",
    "/forum/jeux/1-le-pont",
    "/forum/jeux/1-le-pont/page{page}",
    (
        '<html><body id="vb-page-body"><h1>{title}</h1><div class="pagenav">{pager}</div>'
        "<ul>{posts}</ul></body></html>"
    ),
    """<li class="b-post" data-node-id="{id}"><div class="userinfo"><div class="author">
    <a href="/member/{member}-x">{name}</a></div></div><div class="js-post__content-text">
    <div class="bbcode_container">!fuit</div>{text}</div><div class="post-signature">!fuit</div></li>""",
)
DISCOURSE = Theme(
    "discourse",
    "/t/le-pont/1",
    "/t/le-pont/1?page={page}",
    '<html><body><a class="fancy-title">{title}</a>{pager}{posts}</body></html>',
    """<div class="topic-post"><article id="post_7" data-post-id="{id}" data-user-id="{member}">
    <div class="names">
    <a data-user-card="{name}">Full name</a></div><div class="cooked"><aside class="quote">!fuit</aside>
    <p>{text}</p></div></article></div>""",
)
UNKNOWN = Theme(
    "unknown",
    "/salon/lire.php?sujet=1",
    "/salon/lire.php?sujet=1&start={offset}",
    """<html><head><style>body {{ background: url(/spy.png) }}</style><script src="/spy.js"></script>
    </head><body>
    <nav><a href="/">Accueil</a> <img src="/spy.png"></nav><h1>{title}</h1><div class="pager">{pager}</div>
    <div class="fil">{posts}</div></body></html>""",
    """<div class="billet ligne{odd}" id="b{id}"><div class="qui"><span class="nom">
    <b style="color: red">{name}</b></span>
    <i>Héros</i></div><div class="quoi"><div class="quand">Hier, 9:05</div><div class="prose">
    <blockquote>!fuit</blockquote><p>{text}</p><div class="paraphe"><small>Devise de {name}</small></div>
    </div></div></div>""",
)


def page_of(theme, topic, number=1, size=3, site=""):
    """`number` counts from 1. Past the end, the last page is shown."""
    pages = range(1, (len(topic.posts) - 1) // size + 2)
    number = min(number, pages[-1])

    def link(page):
        address = (theme.later if page > 1 else theme.first).format(page=page, offset=(page - 1) * size)
        return f"<b>{page}</b>" if page == number else f'<a href="{escape(site + address)}">{page}</a>'

    posts = (
        theme.post.format(
            id=post.id,
            odd=post.id % 2,
            member=post.author.id,
            name=escape(post.author.name),
            text=escape(post.text).replace("\n", "<br>"),
        )
        for post in topic.posts[(number - 1) * size :][:size]
    )
    pager = " ".join(map(link, pages)) if pages[1:] else ""
    return theme.page.format(title=escape(topic.title), pager=pager, posts="\n".join(posts))


def software(theme):
    """Serves the practice topic, three posts to a page."""
    pattern = re.escape(theme.later).replace(r"\{page\}", "([0-9]+)").replace(r"\{offset\}", "([0-9]+)")

    class Themed(Imitation):
        def address_of(self, topic):
            return self.url + theme.first

        def answer(self, board, request):
            asked = request.environ["REQUEST_URI"]
            if found := re.fullmatch(pattern, asked):
                number = int(found[1]) // 3 + 1 if "{offset}" in theme.later else int(found[1])
                return page_of(theme, board.topics[1], number)
            return page_of(theme, board.topics[1]) if asked == theme.first else HttpResponseNotFound()

    return Themed
