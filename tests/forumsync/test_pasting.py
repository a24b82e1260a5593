import pytest

from forumsync.errors import ForumError
from forumsync.pasting import MAX_CHARACTERS, MAX_POSTS, read_several


def read(text, known=()):
    return [(post.author, post.text) for post in read_several(text, set(known))]


@pytest.mark.parametrize(
    "heading",
    [
        "Éloïse :\n",
        "Éloïse:\r\n",
        "E\u0301loi\u0308se\xa0: \n",
        "Éloïse a écrit :\n\n",
        "  Éloïse wrote:\n",
        "**Éloïse** :\n",
        "[b]Éloïse\u202f:[/b]\n",
        "Éloïse : ",
    ],
)
def test_a_heading_is_read_however_it_is_typed(heading):
    assert read(f"\ufeff\nAldric :\n!passe\n{heading}!fuis") == [("Aldric", "!passe"), ("Éloïse", "!fuis")]


@pytest.mark.parametrize(
    "name", ["Maître du jeu", "Aldric le brave", "Jeanne d'Arc", "xX_loup_Xx", "Orque 2"]
)
def test_a_name_may_have_several_words(name):
    assert read(f"Beren :\n!passe\n{name} :\n!fuis")[1] == (name, "!fuis")


@pytest.mark.parametrize(
    "line",
    [
        "Il dit :",
        "Aldric lève la main :",
        "Il le regarde :",
        "HRP :",
        "HRP : !jet 1d6",
        "!Orque 1:",
        "Beren : bonjour",
    ],
)
def test_prose_and_labels_before_a_colon_open_no_post(line):
    assert read(f"Aldric :\n{line}\n!passe") == [("Aldric", f"{line}\n!passe")]


def test_a_known_author_is_recognised_whatever_their_name():
    assert read("Aldric :\n!passe\nIl pleut fort :\n!fuis", ["il pleut fort"])[1] == (
        "Il pleut fort",
        "!fuis",
    )


def test_a_quote_gives_neither_an_order_nor_a_post():
    text = "Aldric :\n[quote]\nBeren a écrit :\n!fuis\n[/quote]\n> Beren :\n> !fuis\n!passe"
    assert read(text) == [("Aldric", "!passe")]


def test_a_quote_left_open_swallows_no_other_post():
    assert [author for author, _ in read("Aldric :\n[quote]oups\nBeren :\n!fuis")] == ["Aldric", "Beren"]


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("!passe\nAldric :\n!fuis", "no_author"),
        (" \n", "nothing_pasted"),
        ("Aldric :\n> cité", "nothing_pasted"),
        ("Aldric :\n!passe\n" * (MAX_POSTS + 1), "too_much_pasted"),
        ("x" * (MAX_CHARACTERS + 1), "too_much_pasted"),
    ],
    ids=range(5),
)
def test_a_paste_that_cannot_be_read_is_refused_with_its_cause(text, trouble):
    with pytest.raises(ForumError) as refusal:
        read(text)
    assert refusal.value.code == trouble
