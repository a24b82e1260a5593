"""What can go wrong with a forum. A code is stored, and worded in the language of whoever looks."""

from enum import StrEnum

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

MAX_DETAIL = 300


class Trouble(StrEnum):
    BAD_ADDRESS = "bad_address"
    UNSEEN_POST = "unseen_post"
    PRIVATE_ADDRESS = "private_address"
    FOREIGN_ADDRESS = "foreign_address"
    UNREADABLE_FILE = "unreadable_file"
    UNREACHABLE = "unreachable"
    CERTIFICATE = "certificate"
    PROXY = "proxy"
    BAD_VARIABLE = "bad_variable"
    UNCHECKED_ADDRESS = "unchecked_address"
    CHALLENGE = "challenge"
    TIMEOUT = "timeout"
    SERVER_ERROR = "server_error"
    RATE_LIMITED = "rate_limited"
    REDIRECT_LOOP = "redirect_loop"
    TOO_LARGE = "too_large"
    CUT_SHORT = "cut_short"
    PAGING = "paging"
    NO_NEXT_PAGE = "no_next_page"
    CHANGE_IN_DOUBT = "change_in_doubt"
    STALE_PAGE = "stale_page"
    ENDS_UNREAD = "ends_unread"
    NOT_A_PAGE = "not_a_page"
    NOT_A_TOPIC = "not_a_topic"
    UNKNOWN_THEME = "unknown_theme"
    BAD_SECTION_ADDRESS = "bad_section_address"
    NOT_A_SECTION = "not_a_section"
    BAD_SELECTOR = "bad_selector"
    TOO_DEEP = "too_deep"
    BROKEN_POST = "broken_post"
    BOARD_CLOSED = "board_closed"
    TOO_LONG = "too_long"
    TOO_SHORT = "too_short"
    FONT_SIZE = "font_size"
    LINKS = "links"
    BBCODE = "bbcode"
    HTML = "html"
    MISSING_TOPIC = "missing_topic"
    FORBIDDEN = "forbidden"
    NOTICE = "notice"
    LOGIN_REQUIRED = "login_required"
    NO_ACCOUNT = "no_account"
    NO_FORM = "no_form"
    PASSWORD_REFUSED = "password_refused"
    PASSWORD_LOST = "password_lost"
    PASSWORD_EXPIRED = "password_expired"
    SECTION_PASSWORD = "section_password"
    BANNED = "banned"
    COOKIES = "cookies"
    CAPTCHA = "captcha"
    PAUSED = "paused"
    FLOOD = "flood"
    STALE_FORM = "stale_form"
    POSTED_MEANWHILE = "posted_meanwhile"
    LOCKED = "locked"
    REFUSED = "refused"
    HOURLY_CAP = "hourly_cap"
    CANNOT_TELL = "cannot_tell"
    NO_PROOF = "no_proof"
    OWN_ERROR = "own_error"
    BUSY = "busy"
    BY_HAND = "by_hand"
    NOT_BY_HAND = "not_by_hand"
    NOT_AN_ADDRESS = "not_an_address"
    NO_AUTHOR = "no_author"
    NOTHING_PASTED = "nothing_pasted"
    TOO_MUCH_PASTED = "too_much_pasted"
    OTHER_TOPIC = "other_topic"
    OTHER_ENGINE = "other_engine"
    READ_ONLY = "read_only"
    NO_POST_NUMBERS = "no_post_numbers"
    OUT_OF_ORDER = "out_of_order"
    KEY_REFUSED = "key_refused"
    REPLIES_IN_A_ROW = "replies_in_a_row"
    NOT_ONE_POST = "not_one_post"


_WORDS = {
    Trouble.BAD_ADDRESS: _(
        "This is not a topic's address, or Conteur does not recognise it. "
        "Copy the address of the topic's first page."
    ),
    Trouble.UNSEEN_POST: _(
        "This is the address of a post that the bot cannot see, perhaps because it is for members only. "
        "Follow the topic's title, at the top of its page, and copy that address."
    ),
    Trouble.PRIVATE_ADDRESS: _(
        "This address is on a private network. To allow it, set CONTEUR_ALLOW_PRIVATE_FORUMS on the server."
    ),
    Trouble.FOREIGN_ADDRESS: _(
        "The forum points to another site, and the bot's account is never sent there. "
        "If the forum has moved, correct its address."
    ),
    Trouble.UNREADABLE_FILE: _("This file does not exist or cannot be read."),
    Trouble.UNREACHABLE: _("The forum cannot be reached, or dropped the connection."),
    Trouble.CERTIFICATE: _(
        "The forum's HTTPS certificate cannot be trusted, so the bot sends it nothing. "
        "Ask the forum's administrator to renew or mend it. "
        "If it comes from a private authority, this site's host can name that one in REQUESTS_CA_BUNDLE."
    ),
    Trouble.PROXY: _(
        "This server's proxy does not answer, or does not let the bot through. "
        "Ask whoever hosts this site to check HTTPS_PROXY, HTTP_PROXY and NO_PROXY."
    ),
    Trouble.BAD_VARIABLE: _(
        "A network setting of this server cannot be used: a proxy's address must begin with http://, "
        "and certificates must be readable. Tell whoever hosts this site."
    ),
    Trouble.UNCHECKED_ADDRESS: _(
        "This server cannot look up the forum's name, which it must do before going through its proxy. "
        "Check the forum's address. If it is right, tell whoever hosts this site."
    ),
    Trouble.CHALLENGE: _(
        "A protection against bots, such as Cloudflare's, stands before the forum, "
        "and the bot never works round one. "
        "Ask the forum's administrator to let this server through before you try again, or play by hand."
    ),
    Trouble.TIMEOUT: _("The forum took too long to answer."),
    Trouble.SERVER_ERROR: _("The forum answered with an error."),
    Trouble.RATE_LIMITED: _("The forum asks the bot to slow down."),
    Trouble.REDIRECT_LOOP: _("The forum redirects endlessly."),
    Trouble.TOO_LARGE: _("The page is too large."),
    Trouble.CUT_SHORT: _("The page arrived incomplete."),
    Trouble.PAGING: _("The topic's pages cannot be followed to the last one."),
    Trouble.NO_NEXT_PAGE: _(
        "The topic seems to go on, but the link to its next page cannot be found, "
        "so later posts are not read. Set the next page selector in the forum's settings."
    ),
    Trouble.CHANGE_IN_DOUBT: _(
        "A post has gone, or is back to an older text. The page may be an old copy, "
        "so the bot will read it again in a moment before it goes on."
    ),
    Trouble.STALE_PAGE: _(
        "The forum's reply form names a post that the topic's pages do not show yet. "
        "The bot will read them again."
    ),
    Trouble.ENDS_UNREAD: _(
        "The topic ends on a page that the bot goes past, so orders posted now are not read. "
        "Shorten or delete the post at fault, or post until a new page begins."
    ),
    Trouble.NOT_A_PAGE: _(
        "This is a picture or a document, and not a web page. Save the page as HTML, or copy its text."
    ),
    Trouble.NOT_A_TOPIC: _("This page holds no post that Conteur can find."),
    Trouble.UNKNOWN_THEME: _("The forum's theme is not recognised: a post's author or text cannot be found."),
    Trouble.BAD_SECTION_ADDRESS: _(
        "This is not the address of a sub-forum on Forumactif, phpBB, MyBB or Discourse. "
        "Copy the address of its list of topics."
    ),
    Trouble.NOT_A_SECTION: _("This page is not a sub-forum's list of topics."),
    Trouble.BAD_SELECTOR: _("A selector is wrong, or finds nothing on this page."),
    Trouble.BROKEN_POST: _("Broken HTML in or near this post hides other posts. Edit it to close its tags."),
    Trouble.TOO_DEEP: _("The page's tags are nested too deeply. Look for a post with broken markup."),
    Trouble.BOARD_CLOSED: _("The forum is closed for now."),
    Trouble.TOO_LONG: _("The post is too long for this forum."),
    Trouble.TOO_SHORT: _(
        "The post is too short for this forum. Raise the shortest post in the forum's settings."
    ),
    Trouble.FONT_SIZE: _("The forum refuses a text size. Switch text sizes off in the forum's settings."),
    Trouble.LINKS: _(
        "The forum refuses a link, or words that it takes for one. See the links in the forum's settings."
    ),
    Trouble.BBCODE: _("The forum does not take the bot's BBCode. Switch BBCode off in the forum's settings."),
    Trouble.HTML: _(
        "The forum does not take the HTML of your frame. Switch HTML off in the forum's settings."
    ),
    Trouble.MISSING_TOPIC: _("The topic does not exist, or was deleted."),
    Trouble.FORBIDDEN: _("The forum denies access. Ask its administrator to check the bot's permissions."),
    Trouble.NOTICE: _("The forum shows a notice instead of the expected page."),
    Trouble.LOGIN_REQUIRED: _("The forum shows a login form: this page is for logged-in members."),
    Trouble.NO_ACCOUNT: _("The bot cannot post without an account. Enter its user name and password."),
    Trouble.NO_FORM: _("The forum's page does not hold the expected form."),
    Trouble.PASSWORD_REFUSED: _(
        "The forum refused the bot's user name or password. "
        "Check them by logging in yourself, enter them again here, then resume the forum."
    ),
    Trouble.PASSWORD_LOST: _(
        "The bot's password cannot be decrypted, because the server's secret key has changed. "
        "Enter it again, then resume the forum."
    ),
    Trouble.PASSWORD_EXPIRED: _(
        "The forum demands a new password for the bot's account. "
        "Log in there yourself with that account, change its password, then enter the new one here."
    ),
    Trouble.SECTION_PASSWORD: _(
        "This sub-forum has a password of its own, which the bot does not have, or which has changed. "
        "Enter it in the forum's settings."
    ),
    Trouble.BANNED: _(
        "The forum has banned the bot's account, or this server's address. "
        "Ask its administrator to lift the ban before you try again, or play by hand."
    ),
    Trouble.COOKIES: _(
        "The bot cannot stay logged in: the forum's cookies are set for another address than its own. "
        "Check its address in the forum's settings, https and www included. If it is right, "
        "ask the administrator to correct the forum's cookie settings (domain, path, secure) "
        "before you try again."
    ),
    Trouble.CAPTCHA: _(
        "The forum asks for a captcha. Log in yourself with the bot's account, solve it, "
        "then resume the forum."
    ),
    Trouble.PAUSED: _("The forum is paused."),
    Trouble.FLOOD: _("The forum imposes a wait between two posts. The bot will try again."),
    Trouble.STALE_FORM: _("The forum's form had expired. The bot will try again."),
    Trouble.POSTED_MEANWHILE: _("Someone posted at the same moment. The bot will try again."),
    Trouble.LOCKED: _("The topic is locked. Unlock it so that the bot can post."),
    Trouble.REFUSED: _("The forum refused the post."),
    Trouble.HOURLY_CAP: _(
        "The bot has reached its hourly limit of posts in this thread, and will go on later. "
        "If this pace is normal, raise the limit in the forum's settings."
    ),
    Trouble.OWN_ERROR: _("Conteur met an error of its own. If this lasts, tell whoever hosts this site."),
    Trouble.BUSY: _("The bot is busy on this forum. Try again in a moment."),
    Trouble.BY_HAND: _("This forum is played by hand: the bot does not visit it."),
    Trouble.NOT_BY_HAND: _(
        "The bot reads this forum by itself. To paste posts, tick “read by hand” in the forum's settings."
    ),
    Trouble.NOT_AN_ADDRESS: _("This is not a web address. Copy the topic's address, or leave it empty."),
    Trouble.NO_AUTHOR: _("The author is missing. Start each post with a line such as “Aldric:”."),
    Trouble.NOTHING_PASTED: _("There is no text to add, apart from quotes."),
    Trouble.TOO_MUCH_PASTED: _("This is too much at once. Paste fewer posts at a time."),
    Trouble.OTHER_TOPIC: _("This page belongs to another topic."),
    Trouble.OTHER_ENGINE: _(
        "Conteur knows the forum at this address as running other software. Play this topic by hand."
    ),
    Trouble.READ_ONLY: _("On this kind of forum, the bot reads as a guest, and you post its reports."),
    Trouble.NO_POST_NUMBERS: _(
        "This forum's pages give its posts no lasting number, "
        "so the bot could not tell a new post from an edit. Play this topic by hand."
    ),
    Trouble.OUT_OF_ORDER: _(
        "The forum does not show posts in the order they were written, so the bot would miss some. "
        "Play this topic by hand."
    ),
    Trouble.KEY_REFUSED: _(
        "The forum refused the bot's user name or API key. "
        "Ask its administrator for a new key, enter it here, then resume the forum."
    ),
    Trouble.REPLIES_IN_A_ROW: _(
        "The forum limits replies in a row, and the bot could not add this one to its last post. "
        "It leaves once someone else has posted. To lift the limit, let the bot own the topic."
    ),
    Trouble.NOT_ONE_POST: _("This name and this text do not seem to belong to one post. Tap them again."),
    Trouble.NO_PROOF: _(
        "The bot cannot tell yet whether this post was published: "
        "it has seen no page that is surely up to date. "
        "It keeps looking, and will settle this by itself once it sees one. "
        "To settle it now, reload the topic and look for the post's reference."
    ),
    Trouble.CANNOT_TELL: _(
        "The bot cannot tell whether this post was published. "
        "Look for its reference in the topic, then confirm it or send it again."
    ),
}


# Trying again would get the account locked, or pester a forum that has said no.
_PAUSING = {
    Trouble.KEY_REFUSED,
    Trouble.PASSWORD_REFUSED,
    Trouble.PASSWORD_LOST,
    Trouble.PASSWORD_EXPIRED,
    Trouble.CAPTCHA,
    Trouble.BANNED,
    Trouble.CHALLENGE,
    Trouble.COOKIES,
}


def describe(code: str, detail: str = "") -> str:
    """The cause in the active language, followed by the address or the forum's own words."""
    cause = str(_WORDS[Trouble(code)]) if code in _WORDS else code
    if not detail:
        return cause
    return gettext("%(cause)s Detail: %(detail)s") % {"cause": cause, "detail": detail}


class ForumError(Exception):
    def __init__(self, code: Trouble, detail: str = "", retry_after: float = 0) -> None:
        super().__init__(code, detail, retry_after)
        self.code = code
        self.detail = "".join(filter(str.isprintable, " ".join(detail.split())[:MAX_DETAIL]))
        self.retry_after = retry_after

    def __str__(self) -> str:
        return describe(self.code, self.detail)

    @property
    def pauses_forum(self) -> bool:
        return self.code in _PAUSING


class UnreadablePage(ForumError):
    """A page that is past a limit, or broken. `source` is what arrived of it."""

    def __init__(self, code: Trouble, detail: str = "", source: bytes = b"", offset: int = 0) -> None:
        super().__init__(code, detail)
        self.source = source
        self.offset = offset
