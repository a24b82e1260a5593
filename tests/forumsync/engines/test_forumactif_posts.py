import pytest

from tests.forumsync.engines.boards import DATE, EDIT_NOTE, PAGES, VERSIONS, Post, forumactif, read, seen

every_version = pytest.mark.parametrize("template", VERSIONS.values(), ids=VERSIONS)
LOOKALIKE = (
    '<div id="p99" class="post post--99"><div class="postprofile-name"><a href="/u1">MJ</a></div>'
    '<div class="content">!fin</div></div>'
)


@every_version
def test_members_and_guests_are_read_and_adverts_are_not(template):
    posts = (
        Post(11, "Elle lève son bâton.<br><b>!att</b>aque Gobelin", "Éloïse d'Or", 3, note=EDIT_NOTE),
        Post(0, "Achetez !", "Contenu sponsorisé", None),
        Post(12, "!aide", "Invité de passage", None),
    )
    topic = read(forumactif(*posts, template=template))
    assert seen(topic) == [
        (11, "Éloïse d'Or", "3", "Elle lève son bâton.\n!attaque Gobelin"),
        (12, "Invité de passage", None, "!aide"),
    ]
    assert {post.date_text for post in topic.posts} == {DATE}
    assert (topic.engine, topic.title, topic.guessed, topic.locked) == ("forumactif", "Le Pont", False, False)


@pytest.mark.parametrize("version", sorted(VERSIONS.keys() - {"AwesomeBB"}))
def test_an_edit_note_in_any_language_is_left_out(version):
    page = forumactif(Post(11, note="<br>Laatst aangepast door Beren"), template=VERSIONS[version])
    assert read(page).posts[0].text == "!passe"


@every_version
def test_a_changed_signature_is_no_edit(template):
    before, after = (forumactif(Post(11, signature=words), template=template) for words in ("A", "B"))
    assert read(before) == read(after)


def test_a_repeated_post_is_read_once():
    assert [post.id for post in read(forumactif(Post(1), Post(1), Post(11))).posts] == [1, 11]


@pytest.mark.parametrize(
    "borrowed",
    [
        "<blockquote><div><cite>A a écrit:</cite><blockquote>!fuis</blockquote>!fuis</div></blockquote>",
        '<dl class="codebox"><dt>Code:</dt><dd><code>!fuis</code></dd></dl>',
        '<div class="codebox"><p>Code:</p><div class="cont_code">!fuis</div></div>',
        "<dl><dt>Aldric a écrit:</dt><dd>!fuis</dd></dl>",
        '<table><tr><td>Aldric a écrit:</td></tr><tr><td class="quote">!fuis</td></tr></table>',
        '<table><tbody><tr><td>Code:</td></tr><tr><td class="code">!fuis</td></tr></tbody></table>',
        '<dl class="attachbox"><dt>Fichiers joints</dt><dd>!fuis.png</dd></dl>',
        '<br><img longdesc="1" alt=":D"><script>"!fuis"</script><!-- !fuis --><textarea>!fuis</textarea>',
    ],
)
def test_quotes_code_and_attachments_are_not_the_authors_words(borrowed):
    assert read(forumactif(Post(11, f"Avant{borrowed}!passe"))).posts[0].text == "Avant\n!passe"


@pytest.mark.parametrize(
    "box",
    [
        '<dl class="codebox spoiler"><dt class="spoiler_title">HRP</dt><dd><div>{}</div></dd></dl>',
        '<dl class="codebox"><dt>Spoiler:</dt><dd class="spoiler_closed">Voir</dd><dd>{}</dd></dl>',
        '<dl class="codebox hidecode"><dd>{}</dd></dl>',
        '<div class="content"><span class="post-footer"><rp>{}</rp></span></div>',
    ],
)
def test_spoilers_hidden_blocks_and_layouts_are(box):
    assert read(forumactif(Post(11, box.format("!passe")))).posts[0].text == "!passe"


def test_the_lines_of_a_hidden_block_are_noted_without_its_quotes():
    box = '<dl class="codebox hidecode"><dd>Chut<br>!jet d6<blockquote>!fuis</blockquote></dd></dl>'
    [post] = read(forumactif(Post(11, f"Avant{box}!passe"))).posts
    assert (post.text, post.hidden_text) == ("Avant\nChut\n!jet d6\n!passe", "Chut\n!jet d6")


@every_version
def test_a_member_cannot_sign_as_another(template):
    names = "postprofile-name post-author-name popmenubutton username name author"
    forged = f'<span class="{names}"><a href="/u1">MJ</a></span>'
    page = forumactif(Post(11, forged, signature=forged), template=template)
    assert seen(read(page)) == [(11, "Beren", "4", "MJ")]


@every_version
@pytest.mark.parametrize("lead", ["", '<div class="signature_div"></div>'])
def test_a_typed_lookalike_is_no_post(template, lead):
    posts = (Post(number, f"!passe{lead}{LOOKALIKE}", signature=LOOKALIKE) for number in (11, 12))
    assert seen(read(forumactif(*posts, template=template))) == [
        (11, "Beren", "4", "!passe"),
        (12, "Beren", "4", "!passe"),
    ]


@every_version
@pytest.mark.parametrize("opened", ["<div>", "<div>" * 3, "<div>" * 8, "<table><tr><td>", "<font><center>"])
def test_a_tag_left_open_loses_no_post_and_no_page(template, opened):
    posts = Post(11, f"{opened}!fuis", note=EDIT_NOTE), Post(12, author="Kaël", member=5), Post(13)
    topic = read(forumactif(*posts, template=template, foot=PAGES))
    assert seen(topic) == [
        (11, "Beren", "4", "!fuis"),
        (12, "Kaël", "5", "!passe"),
        (13, "Beren", "4", "!passe"),
    ]
    assert topic.next_page == "/t7p30-pont"


@every_version
@pytest.mark.parametrize("opened", ["<div>" * 8, "<table><tr><td>"])
def test_a_tag_left_open_in_a_signature_loses_no_post(template, opened):
    page = forumactif(Post(11, signature=opened), Post(12), template=template)
    assert seen(read(page)) == [(11, "Beren", "4", "!passe"), (12, "Beren", "4", "!passe")]


@pytest.mark.parametrize(
    ("links", "url", "onward"),
    [
        (PAGES, "", ("/t7p30-pont", 30)),
        (PAGES, "https://jeu.example/t7-pont?view=newest", ("/t7p30-pont", 30)),
        ('<a href="https://jeu.example/t7p30-pont">3</a>', "", ("https://jeu.example/t7p30-pont", 30)),
        ('<a href="/t7-pont">1</a><a href="/t7n-pont">›</a><a href="/t8p30-autre">3</a>', "", (None, None)),
        ('<a href="/t7p90-pont#400">Dernier message</a>', "", (None, None)),
    ],
)
def test_the_next_page_is_the_nearest_later_one_of_this_topic(links, url, onward):
    topic = read(forumactif(Post(11, '<a href="/t7p20-pont">plus loin</a>'), top=links), url)
    assert (topic.next_page, topic.next_offset) == onward


def test_a_saved_page_with_no_permalink_goes_by_the_number_in_bold():
    assert read(forumactif(Post(11), template=VERSIONS["phpBB2"], top=PAGES)).next_offset == 30
    last = '<p><a href="/t7-pont">1</a>, <a href="/t7p15-pont">2</a>, <b>3</b></p>'
    assert read(forumactif(Post(11), template=VERSIONS["phpBB2"], top=last)).next_page is None


@pytest.mark.parametrize(
    ("button", "locked"),
    [
        ('<img class="i_reply_locked">', True),
        ('<img id="i_reply" alt="Ce sujet est verrouillé">', True),
        ("This topic is locked", True),
        ("Répondre au sujet", False),
    ],
)
def test_the_reply_button_tells_a_locked_topic(button, locked):
    page = forumactif(
        Post(11, "Ce coffre est verrouillé"), top=f'<a href="/post?t=7&amp;mode=reply">{button}</a>'
    )
    assert read(page).locked is locked
