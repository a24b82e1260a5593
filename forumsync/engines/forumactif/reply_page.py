"""What the page of the reply form says around the form."""

from bs4 import Tag

from forumsync.engines.scraping.notices import says_bbcode_is_off, says_html_is_off
from forumsync.html.index import attribute, classes
from forumsync.html.page import Page
from forumsync.html.text import text_of


def error_in(page: Page, form: Tag) -> str:
    """Each version has its own box, above the text. The posts that are shown below may hold any markup."""
    above = {id(tag) for tag in (form.find("textarea") or form).find_all_previous(True)}
    index = page.index
    boxes = (
        # ModernBB and Invision, AwesomeBB, and the mobile version.
        *(tag for name in (".error", ".block-error", ".box-error") for tag in index.all(name)),
        *filter(_is_phpbb3_or_punbb_box, index.all(".center")),
        *filter(_is_phpbb2_box, index.all(".gen")),
    )
    texts = (text_of([box], lambda tag: None) for box in boxes if id(box) in above and not _is_widget(box))
    return next(filter(None, texts), "")


def has_bbcode_off(form: Tag) -> bool:
    """A theme may have dropped the box that switches it off, so the form must also say so."""
    return not _offers(form, "disable_bbcode") and says_bbcode_is_off(form.get_text(" "))


def has_html_off(form: Tag) -> bool:
    return not _offers(form, "disable_html") and says_html_is_off(form.get_text(" "))


def _offers(form: Tag, name: str) -> bool:
    return any(attribute(box, "name") == name for box in form.find_all("input"))


def _is_phpbb3_or_punbb_box(tag: Tag) -> bool:
    in_punbb_box = tag.parent is not None and "main-content" in classes(tag.parent)
    return tag.name == "p" and (in_punbb_box or tag.find_parent(id="preview") is not None)


def _is_phpbb2_box(tag: Tag) -> bool:
    """The form's own labels look the same."""
    is_centred = attribute(tag.parent, "align") == "center"
    return is_centred and tag.find_parent(class_="forumline") is not None and not tag.find_parent("form")


def _is_widget(tag: Tag) -> bool:
    return tag.find_parent(id=("left", "right", "sidebar")) is not None
