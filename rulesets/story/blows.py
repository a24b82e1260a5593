"""The sentences that tell a blow. Each says what the outcome says, and no more.

Those of a blow that lands end with its target, so that “, who falls” can follow.
"""

from collections.abc import Mapping

from rulesets.phrases import N_
from rulesets.story.beats import Blow, Manner, Outcome

_MELEE: Mapping[Outcome, tuple[str, ...]] = {
    Outcome.WOUND: (
        N_("{who} finds an opening and **wounds** {target}"),
        N_("{who} strikes with {who:his|her|their} {weapon} and **wounds** {target}"),
        N_("a blow from {who}'s {weapon} **catches** {target}"),
        N_("{who}'s attack gets through and **wounds** {target}"),
        N_("{who} **wounds** {target}"),
        N_("{who} strikes true and **wounds** {target}"),
        N_("{who} brings {who:his|her|their} {weapon} to bear and **wounds** {target}"),
    ),
    Outcome.CRITICAL: (
        N_("{who} lands a **critical hit** on {target}"),
        N_("{who} strikes with {who:his|her|their} {weapon}, and deals a **critical hit** to {target}"),
        N_("{who} finds the weak spot, with a **critical hit** on {target}"),
    ),
    Outcome.GRAZE: (
        N_("{who} **hits** {target}"),
        N_("{who}'s blow **lands** on {target}"),
        N_("a blow from {who}'s {weapon} **lands** on {target}"),
    ),
    Outcome.MISS: (
        N_("{who} misses {target}"),
        N_("a blow from {who}'s {weapon} goes wide of {target}"),
        N_("{who} attacks {target}, and misses"),
    ),
    Outcome.DODGE: (
        N_("{target} dodges {who}'s attack"),
        N_("{target} avoids {who}'s {weapon}"),
        N_("{who} attacks {target}, who slips out of the way"),
    ),
    Outcome.PARRY: (
        N_("{target} parries {who}'s attack"),
        N_("{target} turns {who}'s {weapon} aside"),
        N_("{who} attacks {target}, who blocks the blow"),
    ),
    Outcome.FUMBLE: (
        N_("{who} goes for {target}, but fumbles and **hurts {who:himself|herself|themselves}**"),
        N_("{who}'s attack on {target} goes wrong, and {who:he **is|she **is|they **are} hurt**"),
    ),
    Outcome.TURNED_BACK: (
        N_("{target} **turns the blow back** and wounds {who}"),
        N_("{target} **turns the attack** against {who}"),
    ),
}
_SHOT: Mapping[Outcome, tuple[str, ...]] = {
    Outcome.WOUND: (
        N_("{who} shoots and **wounds** {target}"),
        N_("{who}'s shot **wounds** {target}"),
        N_("{who} shoots with {who:his|her|their} {weapon} and **wounds** {target}"),
        N_("{who} finds the mark and **wounds** {target}"),
    ),
    Outcome.CRITICAL: (
        N_("{who} shoots, and deals a **critical hit** to {target}"),
        N_("{who}'s shot is a **critical hit** on {target}"),
    ),
    Outcome.GRAZE: (N_("{who} shoots and **hits** {target}"), N_("{who}'s shot **hits** {target}")),
    Outcome.MISS: (N_("{who}'s shot misses {target}"), N_("{who} shoots wide of {target}")),
    Outcome.DODGE: (N_("{target} dodges {who}'s shot"), N_("{who} shoots at {target}, who dodges")),
    Outcome.PARRY: (N_("{target} blocks {who}'s shot"),),
}
_THROW = {
    Outcome.WOUND: (N_("{who} throws {who:his|her|their} {weapon} and **wounds** {target}"),),
    Outcome.CRITICAL: (
        N_("{who} throws {who:his|her|their} {weapon}, and deals a **critical hit** to {target}"),
    ),
    Outcome.GRAZE: (N_("{who} throws {who:his|her|their} {weapon} and **hits** {target}"),),
    Outcome.MISS: (N_("{who} throws {who:his|her|their} {weapon} and misses {target}"),),
    Outcome.DODGE: (N_("{who} throws {who:his|her|their} {weapon} at {target}, who dodges"),),
    Outcome.PARRY: (N_("{who} throws {who:his|her|their} {weapon} at {target}, who blocks it"),),
}
_TECHNIQUE: Mapping[Outcome, tuple[str, ...]] = {
    Outcome.WOUND: (
        N_("{who} uses “{name}” and **wounds** {target}"),
        N_("{who} resorts to “{name}”, and **wounds** {target}"),
        N_("{who}'s “{name}” **wounds** {target}"),
    ),
    Outcome.CRITICAL: (N_("{who} uses “{name}”, and deals a **critical hit** to {target}"),),
    Outcome.GRAZE: (
        N_("{who} uses “{name}” and **hits** {target}"),
        N_("{who}'s “{name}” **hits** {target}"),
    ),
    Outcome.MISS: (N_("{who} tries “{name}”, and misses {target}"),),
    Outcome.DODGE: (N_("{who} tries “{name}” on {target}, who dodges"),),
    Outcome.PARRY: (N_("{who} tries “{name}” on {target}, who parries"),),
}
_AFTER_A_SETTING = {
    Outcome.WOUND: N_("{who} **wounds** {target}"),
    Outcome.CRITICAL: N_("{who} lands a **critical hit** on {target}"),
    Outcome.GRAZE: N_("{who} **hits** {target}"),
}
_BY_MANNER: dict[Manner, Mapping[Outcome, tuple[str, ...]]] = {
    Manner.MELEE: _MELEE,
    Manner.SHOT: _SHOT,
    Manner.THROW: _THROW,
    Manner.TECHNIQUE: _TECHNIQUE,
}

OTHERS_FAIL = (
    N_("Other attacks have failed: {attacks:;}."),
    N_("Other blows have come to nothing: {attacks:;}."),
)
ALL_FAIL = (N_("Several attacks fail: {attacks:;}."), N_("Several blows come to nothing: {attacks:;}."))


def templates(blow: Blow) -> tuple[str, ...]:
    if blow.setting and blow.outcome in _AFTER_A_SETTING:
        return (_AFTER_A_SETTING[blow.outcome],)
    known = _BY_MANNER[blow.manner].get(blow.outcome, _MELEE[blow.outcome])
    fitting = tuple(each for each in known if blow.weapon or "{weapon" not in each)
    return fitting or tuple(each for each in _MELEE[blow.outcome] if "{weapon" not in each)
