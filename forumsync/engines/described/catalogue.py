"""The forum software that the bot only reads, as a guest or from a saved page."""

from django.utils.translation import gettext_lazy as _

from forumsync.engines.described.description import AddressForm, Description
from forumsync.markup.bbcode import Dialect

XENFORO = Description(
    name="xenforo",
    label="XenForo",
    marks=("#XF", "#XenForo", ".bbWrapper", ".messageText"),
    addresses=(
        AddressForm(r"index\.php\?threads/{id}", "index.php?threads/{id}/", "page-{page}"),
        AddressForm(r"index\.php\?threads/{slug}\.{id}", "index.php?threads/{slug}.{id}/", "page-{page}"),
        AddressForm(r"threads/{slug}\.{id}", "threads/{slug}.{id}/", "page-{page}"),
        AddressForm(r"threads/{id}", "threads/{id}/", "page-{page}"),
    ),
    permalink="index.php?posts/{post}/",
    reply_form="{first_page}reply",
    post='[data-content^="post-"], .message[id^="post-"]',
    body=".message-body .bbWrapper, .messageText",
    left_out=(
        ".bbCodeBlock--quote, .bbCodeBlock--code, .bbCodeBlock--unfurl, .bbCodeInline, .bbMediaWrapper, "
        ".bbCodeQuote, .bbCodeCode, .bbCodePHP, .bbCodeHtml, .bbCodeSpoiler-button, .bbCodeSpoilerButton, "
        ".message-signature, .signature, .messageTextEndMarker"
    ),
    deleted=".message--deleted, .message.deleted, .messageNotice--deleted",
    unapproved=".message.is-moderated, .messageNotice--moderated, .moderatedNotice",
    locked=".blockStatus-message--locked, .lockedAlert",
    other_pagers=".structItem, .discussionListItem",
    number=('[data-content^="post-"] @data-content', '[id^="post-"] @id'),
    author=("[data-author] @data-author", ".message-name", ".userText .username"),
    date=("time", ".DateTime"),
    member=(
        ".message-name [data-user-id] @data-user-id",
        ".messageUserInfo a.username @href",
        '.message-avatar [class*="avatar-u"] @class',
    ),
    member_pattern=r"(?:^|[./]|avatar-u)([1-9][0-9]{0,17})(?:/?$|-[sml]\b)",
    dialect=Dialect(spoilers=True),
)

INVISION = Description(
    name="invision",
    label="Invision Community",
    marks=("#ipsLayout_body", ".cPost", ".ipsEntry"),
    addresses=(
        AddressForm(
            r"index\.php\?(?=.*\bcontroller=topic\b)…id={id}",
            "index.php?app=forums&module=forums&controller=topic&id={id}",
            "&page={page}",
        ),
        AddressForm(r"index\.php\?/topic/{id}-{slug}", "index.php?/topic/{id}-{slug}/", "&page={page}"),
        AddressForm(r"topic/{id}-{slug}", "topic/{id}-{slug}/", "?page={page}"),
    ),
    permalink="index.php?app=forums&module=forums&controller=topic&id={id}&do=findComment&comment={post}",
    reply_form="{first_page}#replyForm",
    post='article[id^="elComment_"]',
    body='[data-role="commentContent"]',
    left_out=(
        "blockquote, .ipsQuote, .ipsCode, code, .ipsSpoiler_header, summary, [data-excludequote], "
        '[data-role="memberSignature"], [data-role="recommendedComments"], .cAuthorPane_author button'
    ),
    unapproved="article.ipsModerated",
    other_pagers=".ipsPagination_mini, .ipsPagination--mini, .ipsWidget",
    number=('[id^="elComment_"] @id', "[data-commentid] @data-commentid"),
    author=(
        ".cAuthorPane_author a",
        ".cAuthorPane_author strong",
        ".cAuthorPane_author",
        ".ipsEntry__username",
    ),
    member=("[data-quotedata] @data-quotedata",),
    member_pattern=r'(?:profile/|"userid":"?)([1-9][0-9]{0,17})\b',
    takes_rich_text=True,
)

SMF = Description(
    name="smf",
    label="SMF",
    marks=("#top_subject", "#forumposts", "#quickModForm", ".post_wrapper"),
    addresses=(
        AddressForm(
            r"(?:index\.php)?\?…topic={id}(?=\.)", "index.php?topic={id}.0", "index.php?topic={id}.{offset}"
        ),
        AddressForm(r"index\.php\?…topic={id}", "index.php?topic={id}.0", "index.php?topic={id}.{offset}"),
        AddressForm(r"index\.php/topic,{id}", "index.php?topic={id}.0", "index.php?topic={id}.{offset}"),
    ),
    page_in_address=r"topic[=,][0-9]+\.([0-9]{1,9})",
    permalink="index.php?topic={id}.msg{post}#msg{post}",
    reply_form="index.php?action=post;topic={id}.0",
    post=".windowbg, .windowbg2, .approvebg, .approvebg2",
    body='.inner[id^="msg_"], td > div.post:not(:has(> .inner))',
    left_out="blockquote, .quoteheader, .quote, .codeheader, .code, .bbc_code, .signature",
    unapproved=".approvebg, .approvebg2",
    locked=".display_title .lock",
    title=(".display_title #top_subject", "title"),
    number=('.inner[id^="msg_"] @id', '[id^="subject_"] @id'),
    author=('.poster h4 a[href*="action=profile"]', ".poster h4", "td:first-child > b:first-child"),
    date=(".postinfo a.smalltext", '[id^="subject_"] + .smalltext'),
    member_pattern=r"\bu=([1-9][0-9]{0,17})\b",
)

VBULLETIN = Description(
    name="vbulletin",
    label="vBulletin",
    marks=("#vbulletin_html", "#vb-page-body", "#poststop", ".bigusername", ".postcontainer", ".b-post"),
    addresses=(
        AddressForm(r"showthread\.php\?…t={id}", "showthread.php?t={id}", "&page={page}"),
        AddressForm(r"showthread\.php\?{id}(?:-{slug})?", "showthread.php?t={id}", "&page={page}"),
        AddressForm(r"showthread\.php/{id}-{slug}", "showthread.php/{id}-{slug}", "/page{page}"),
        AddressForm(r"threads/{id}-{slug}", "threads/{id}-{slug}", "/page{page}"),
    ),
    permalink="showthread.php?p={post}#post{post}",
    reply_form="newreply.php?do=newreply&t={id}",
    post="table[id^=post], li[id^=post_], li.b-post",
    body='[id^="post_message_"], .js-post__content-text',
    # In vBulletin 3, a quote and code have no class, but each has a caption.
    left_out=(
        '[id^="post_message_"] div:has(> .smallfont:first-child):has(> table, > pre, > .alt2), '
        ".bbcode_container, .bbcode_quote, .signature, .post-signature, .b-comments"
    ),
    locked='img[src*="threadclosed"]',
    title=("h1 .threadtitle", "h1.main-title", "td.navbar > strong", "h1", "title"),
    number=('a[id^="postcount"] @id', "[data-node-id] @data-node-id", '[id^="post_message_"] @id'),
    author=(".bigusername", ".username_container .username", ".userinfo .author", '[id^="postmenu_"]'),
    date=(".postdate", "time"),
    member_pattern=r"(?:member\.php\?(?:.*&)?u=|member\.php[?/]|members?/)([1-9][0-9]{0,17})(?:[-&/]|$)",
)

JCINK = Description(
    name="jcink",
    label="Jcink",
    marks=(".postcolor",),
    addresses=(
        AddressForm(r"(?:index\.php)?\?…showtopic={id}", "index.php?showtopic={id}", "&st={offset}"),
        AddressForm(r"(?:index\.php)?\?(?=.*\bact=ST\b)…t={id}", "index.php?showtopic={id}", "&st={offset}"),
    ),
    page_in_address=r"[?&]st=([0-9]{1,9})",
    permalink="index.php?showtopic={id}&view=findpost&p={post}",
    # The reply form's address needs the sub-forum's number. The last page has a fast reply.
    reply_form="index.php?showtopic={id}&view=getlastpost",
    post=".post-normal",
    body=".postcolor",
    # A common script turns these ids into classes.
    left_out="#QUOTE-WRAP, #CODE-WRAP, .QUOTE-WRAP, .CODE-WRAP, #QUOTE, #CODE, .edit, .signature",
    title=(".topic-title", "title"),
    number=('[id^="pid_"] @id', 'a[name^="entry"] @name', '[id^="entry"] @id'),
    author=(".normalname", ".unreg"),
    member_pattern=r"showuser=([1-9][0-9]{0,17})\b",
)

PROBOARDS = Description(
    name="proboards",
    label="ProBoards",
    marks=(".mini-profile", ".user-link"),
    addresses=(
        AddressForm(r"thread/{id}(?:/?$|/?(?=\?))", "thread/{id}", "?page={page}"),
        AddressForm(r"thread/{id}/{slug}", "thread/{id}/{slug}", "?page={page}"),
    ),
    permalink="post/{post}/thread",
    reply_form="post/new/{id}",
    post='.post[id^="post-"]',
    body='[id^="post-"] div.message',
    left_out=".quote, code, .spoiler_header, .signature, .edited_by, .likes",
    number=('[id^="post-"] @id',),
    author=(".left-panel :is(.user-link, .user-guest)", ".mini-profile :is(.user-link, .user-guest)"),
    date=(".date abbr",),
    member_pattern=r"/user/([1-9][0-9]{0,17})\b",
)

# The GM says where the posts are. These are the habits that most forums share.
UNKNOWN = Description(
    name="unknown",
    label=_("other software"),
    left_out=(
        'blockquote, pre, code, [class*="quote" i]:is(div, aside, table), [class*="citation" i], '
        '[class*="signature" i]'
    ),
    title=("h1", "title"),
    number=(
        *(f"[{name}] @{name}" for name in ("data-post-id", "data-postid", "data-pid", "data-comment-id")),
        *(":scope @data-id", ":scope @id", "a[href] @href", "[id] @id", "a[name] @name"),
    ),
    member_pattern=r"(?:\b(?:u|uid|user_?id)=|(?:profile|member|user)\.php\?id=)([1-9][0-9]{0,17})\b",
)

READ_ONLY = (XENFORO, INVISION, SMF, VBULLETIN, PROBOARDS, JCINK)
