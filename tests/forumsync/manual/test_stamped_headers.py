"""A whole page of each engine, selected and copied, of which only the text arrives."""

import pytest

from forumsync.manual.names import KnownNames, Member
from forumsync.manual.pasting import divide

POSTS = [
    ("Aldric", "He raises his axe.\n!attack Orc"),
    ("Éloïse de Valmont", "!pass"),
    ("Brune", "She waits."),
]
# `|` ends a line.
LAYOUTS = {
    "xenforo 2": (
        "{name}|{name}|Well-known member|Joined|May 14, 2014|Messages|1,490|Dec 25, 2026|#{n}|{text}|"
        "Like Reply|Report"
    ),
    "xenforo 2, no avatar": "{name[0]}|{name}|Member|Today at 9:05 AM|New|#{n}|{text}|Reactions: Mira",
    "xenforo 2, French": "{name}|{name}|Membre actif|25 Décembre 2026|#{n}|{text}|J'aime Répondre",
    "xenforo 1": "{name}|{name} Member|Location:|Lyon|{text}|{name}, Dec 25, 2026 Report|#{n} Like Reply",
    "invision": "{name}|Newbie|{name}|Members|0|5 posts|Report post|Posted 3 hours ago (edited)|{text}|Quote",
    "smf 2": (
        "{name}|Newbie|*|Posts: 16|Re: The bridge|« Reply #{n} on: December 25, 2026, 06:46:25 AM »|"
        "{text}|Logged"
    ),
    "vbulletin 3": (
        "#{n}|Old Today, 3:37 PM|{name}'s Avatar|{name} {name} is offline|Member|Join Date: Feb 2003|"
        "Posts: 27|{text}|Reply With Quote"
    ),
    "vbulletin 4": (
        "12-25-2026, 08:42 PM#{n}|{name}|{name} is offline|Member|Join Date|Apr 2003|Posts|186|{text}|"
        "Reply With Quote Reply With Quote"
    ),
    "vbulletin 5": (
        "{name}|{name}|Member|Join Date: May 2011|Posts: 29|Share|Tweet|#{n}|12-25-2026, 11:55 AM|{text}"
    ),
    "mybb": (
        "{name} Offline|Junior Member|**|Posts: 26|Threads: 0|Joined: Dec 2026|Reputation: 0|"
        "#{n}8 minutes ago|{text}|FindReply"
    ),
    "jcink": (
        "{name}\tPosted: Dec 25 2026, 03:37 PM|Member|Group: Members|Posts: 12|Member No.: 3|"
        "Joined: 1-May 20|{text}|Top"
    ),
    "proboards": (
        "{name}|New Member|Posts: 3|Dec 25, 2026 at 3:37pm Quote|"
        "Post by {name} on Dec 25, 2026 at 3:37pm|{text}"
    ),
    "discourse": "{name}|2h|{text}|Reply",
}


def copied(layout, posts=POSTS):
    blocks = (layout.format(name=name, text=text, n=n) for n, (name, text) in enumerate(posts, 1))
    return "|".join(["Home|Forums|The bridge", *blocks]).replace("|", "\n")


def read(text, known):
    return divide(text, KnownNames(map(Member, known)))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_posts_are_read_with_their_authors(layout):
    pieces = read(copied(layout), [name for name, _ in POSTS])
    assert [(piece.author.name, piece.text) for piece in pieces] == POSTS


@pytest.mark.parametrize("name", [name for name in LAYOUTS if name != "discourse"])
def test_authors_are_found_before_anyone_is_known(name):
    assert [(piece.author.name, piece.text) for piece in read(copied(LAYOUTS[name]), [])] == POSTS


@pytest.mark.parametrize(
    "opener", ["Brune said:", "Originally Posted by Brune View Post", "Quote from: Brune on May 1"]
)
def test_an_order_after_a_quote_is_pointed_out(opener):
    [piece] = read(copied(LAYOUTS["xenforo 2"], [("Aldric", f"{opener}\n!flee\nNo.")]), ["Aldric", "Brune"])
    assert piece.may_quote_an_order


def test_a_date_or_a_number_in_a_typed_story_opens_no_post():
    pieces = read("Aldric:\nHis diary\nDecember 25, 2026\nRoom\nthe last one\n#3\n!pass", ["Aldric"])
    assert [(piece.author.name, piece.text.count("\n")) for piece in pieces] == [("Aldric", 5)]
