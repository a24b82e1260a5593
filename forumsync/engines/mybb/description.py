"""Where MyBB 1.8 puts a topic's parts."""

from forumsync.engines.described.description import AddressForm, Description
from forumsync.markup.bbcode import Dialect

MYBB = Description(
    name="mybb",
    label="MyBB",
    marks=("#posts_container", ".post_body"),
    addresses=(
        AddressForm(r"showthread\.php\?…tid={id}", "showthread.php?tid={id}", "&page={page}"),
        AddressForm(r"thread-{id}(?:-[a-z0-9-]+)?(?=\.html)", "showthread.php?tid={id}", "&page={page}"),
    ),
    permalink="showthread.php?tid={id}&pid={post}#pid{post}",
    reply_form="newreply.php?tid={id}",
    post='[id^="post_"]:is(.post, table)',
    # Members may be shown a notice in place of a deleted post, and it counts in the paging.
    body='.post_body[id^="pid_"], .post_body:has(> [id^="pid_"]), .deleted_post_hidden .post_content',
    left_out="blockquote, .codeblock, .signature, .spoiler_header",
    deleted=".deleted_post, .deleted_post_hidden",
    unapproved=".unapproved_post",
    locked='.closed_button, [name="modoptions[closethread]"][checked]',
    other_pagers="#breadcrumb_multipage_popup",
    title=(".navigation .active", "title"),
    number=('.post[id^="post_"] @id', '[id^="pid_"] @id'),
    author=(".author_information .largetext", ".post_author .largetext", ".deleted_post_author"),
    date=(".post_date",),
    member_pattern=r"(?:action=profile&uid=|user-)([1-9][0-9]{0,17})(?:$|&|\.html)",
    dialect=Dialect(
        heading="[size=large][b]{}[/b][/size]",
        small="[size=x-small]{}[/size]",
        commands=r"(?i)/(?=me |slap )|\((?=(?:c|r|tm)\))",
    ),
)
