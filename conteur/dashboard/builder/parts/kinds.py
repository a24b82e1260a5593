"""The parts of a game: lists of named things, and those of which it has one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from rulesets.homebrew.system import System


@dataclass(frozen=True)
class Listed:
    kind: str
    # Its key in the game's file.
    table: str
    # By key, in the file's order.
    among: Callable[[System], Mapping[str, Any]]
    heading: StrOrPromise
    about: StrOrPromise
    add: StrOrPromise
    # With `%(name)s`.
    title: StrOrPromise


@dataclass(frozen=True)
class Single:
    # Its key in the game's file, but for `general`, whose keys are at the top.
    kind: str
    title: StrOrPromise
    about: StrOrPromise


LISTS = (
    Listed(
        "stat",
        "stats",
        lambda system: system.stats,
        _("Stats"),
        _("What each sheet holds: strength, a level, a weapon's dice, an element."),
        _("Add a stat"),
        _("The stat “%(name)s”"),
    ),
    Listed(
        "gauge",
        "gauge",
        lambda system: system.gauges,
        _("Gauges"),
        _("What goes down and comes back: health, mana, stamina."),
        _("Add a gauge"),
        _("The gauge “%(name)s”"),
    ),
    Listed(
        "condition",
        "condition",
        lambda system: system.afflictions,
        _("Conditions"),
        _("What befalls a character for a while: poisoned, stunned, on guard."),
        _("Add a condition"),
        _("The condition “%(name)s”"),
    ),
    Listed(
        "action",
        "action",
        lambda system: system.actions,
        _("Actions"),
        _("What a player can order in a post: attack, heal, cast a spell."),
        _("Add an action"),
        _("The action “%(name)s”"),
    ),
    Listed(
        "defence",
        "defence",
        lambda system: system.defences,
        _("Defences"),
        _("If defenders choose how they stand: as usual, behind a shield, in retreat."),
        _("Add a defence"),
        _("The defence “%(name)s”"),
    ),
    Listed(
        "die",
        "die",
        lambda system: system.dice,
        _("Your own dice"),
        _("Dice whose faces are sentences, as a forum's are. Ordinary dice need not be added."),
        _("Add a die"),
        _("The die “%(name)s”"),
    ),
)

GENERAL = Single("general", _("The game as a whole"), _("Its name, its pace, and who acts first."))
RULES = (
    Single("each_turn", _("At the start of each turn"), _("What happens to every fighter, before they act.")),
    Single("rest", _("After a day of rest"), _("What the night brings to a character who has rested.")),
    Single("active", _("After an active day"), _("What the night brings to a character who has not rested.")),
    Single("check", _("Testing a stat"), _("What is rolled when a player asks for a test of one stat.")),
)
VICTORY = Single(
    "victory", _("Victory and defeat"), _("Other ways to end a fight than being the last side up.")
)
SINGLES = (GENERAL, *RULES, VICTORY)
