"""Whole reports, to be read by eye. CONTEUR_TEST_REWRITE=1 writes them anew after a change of wording."""

import os
from itertools import islice
from pathlib import Path

import pytest

from forumsync.engines import MARKUPS
from forumsync.messages import Message
from referee.words.dressing import Palette, fold
from tests.rulesets.story.melees import narrator_for, rounds

GOLDEN = Path(__file__).parent / "golden"


@pytest.mark.parametrize(
    "name", ["telvalto.fr.bbcode", "tiers-age.fr.markdown", "tourney.fr.html", "homebrew.en.markdown"]
)
def test_two_rounds_of_four_against_five_read_as_they_did(name):
    key, language, markup = name.split(".")
    posts, palette = [], Palette()
    for number, (events, end) in enumerate(islice(rounds(key, 6, language), 2), 1):
        telling = narrator_for(key, language).round(events, end, str(number))
        blocks = (palette.heading(f"Round {number}"), *palette.blocks(telling), fold("…", telling.rolls))
        posts.append(MARKUPS[markup](Message(blocks)) + "\n")
    if os.environ.get("CONTEUR_TEST_REWRITE"):
        (GOLDEN / name).write_text("\n".join(posts), encoding="utf-8")
    assert "\n".join(posts) == (GOLDEN / name).read_text(encoding="utf-8")
