"""Where Discourse puts a topic's parts, once its scripts have drawn the page."""

from forumsync.engines.described.description import AddressForm, Description

DISCOURSE = Description(
    name="discourse",
    label="Discourse",
    marks=("#data-preloaded", "#data-discourse-setup", ".cooked"),
    addresses=(
        AddressForm(r"t/{id}(?:/[0-9]+|/last)?/?(?=$|\?)", "t/{id}", "?page={page}"),
        AddressForm(r"t/(?![0-9]+/){slug}/{id}", "t/{slug}/{id}", "?page={page}"),
    ),
    permalink="p/{post}",
    reply_form="{first_page}/last",
    post=".topic-post",
    body="article[data-post-id] .cooked",
    left_out=(
        "aside, blockquote, pre, code, summary, .meta, .poll, .badge-notification, .embedded-posts, "
        ".user-signature, .cooked-selection-barrier"
    ),
    deleted=".topic-post.deleted",
    unapproved=".post-hidden, .post--hidden",
    whisper=".topic-post:is(.whisper, .moderator, .post--whisper, .post--moderator)",
    title=(".fancy-title", "title"),
    number=("article[data-post-id] @data-post-id",),
    author=(".names [data-user-card] @data-user-card", ".topic-avatar [data-user-card] @data-user-card"),
    date=(".relative-date",),
    member=("article[data-user-id] @data-user-id",),
    member_pattern=r"^(-?[0-9]{1,18})$",
)
