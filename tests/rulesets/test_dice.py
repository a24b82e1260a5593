import hashlib
import hmac
import random

import pytest

from rulesets.dice import Die, MissingFace, RandomDice, ScriptedDice, SealedDice, seal_of, sealed_face


def digest(message):
    return hmac.new(b"abc", message, hashlib.sha256).digest()


def number(raw):
    return int(raw.hex(), 16)


def test_the_seal_is_the_sha_256_of_the_seeds_text():
    assert seal_of("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize("faces", [1, 6, 20, 1000])
def test_a_sealed_die_follows_the_published_recipe(faces):
    dice = SealedDice("abc", 3, 2)
    dice.during("7", 1)
    labels = [f"3|2|7|1|Éloïse|defence|{nth}|{faces}" for nth in range(1, 9)]
    expected = [number(digest(label.encode())) % faces + 1 for label in labels]
    assert [dice.roll("Éloïse", "defence", faces) for _ in labels] == expected
    assert dice.rolled[-1] == Die("7", 1, "Éloïse", "defence", 8, faces, expected[-1])


def test_a_value_that_would_favour_low_faces_is_drawn_again():
    faces = 2**255 + 1  # So large that half of all values are unfair.
    label = next(
        str(n) for n in range(99) if [number(raw) >= faces for raw in chain(str(n))] == [True, False]
    )
    assert sealed_face(b"abc", label, faces) == number(chain(label)[1]) + 1


def chain(label):
    first = digest(label.encode())
    return first, digest(first)


def test_more_dice_in_one_action_leave_the_next_actions_alone():
    def second_action(earlier):
        dice = SealedDice("abc", 1)
        for action, count in ((1, earlier), (2, 5)):
            dice.during("7", action)
            faces = [dice.roll("7", "attack", 1000) for _ in range(count)]
        return faces

    assert second_action(0) == second_action(3)


def test_random_dice_show_every_face_and_no_other():
    dice = RandomDice(random.Random(1))
    assert {dice.roll("A", "any", 6) for _ in range(200)} == {1, 2, 3, 4, 5, 6}


def test_a_script_is_used_in_order_and_refuses_a_face_that_the_die_lacks():
    dice = ScriptedDice({"A": {"attack": [4, 2, 7]}})
    assert [dice.roll("A", "attack", 6), dice.roll("B", "attack", 1), dice.roll("A", "attack", 6)] == [
        4,
        1,
        2,
    ]
    with pytest.raises(MissingFace):
        dice.roll("A", "attack", 6)
