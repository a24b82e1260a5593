"""One die says how a blow goes."""

import math

from rulesets.homebrew.naming import spelt
from rulesets.homebrew.templates import questions
from rulesets.homebrew.templates.draft import Draft
from rulesets.homebrew.templates.sizing import better_half
from rulesets.homebrew.templates.template import Template
from rulesets.phrases import N_


def _write(draft: Draft) -> None:
    die, blow = draft.answers["die"], math.ceil(draft.blow)
    faces = int(die.partition("d")[2])
    damage = draft.add_damage(blow)
    draft.add_stats(0, draft.answers["stats"])
    draft.tables["initiative"] = "1d20"
    roll = draft.roll_name(N_("roll|roll"))
    draft.add_attack(
        {roll: die},
        draft.critical(f"{spelt(roll)} >= {faces - max(faces // 10, 1) + 1}", f"{damage} + {blow}"),
        draft.hit(f"{spelt(roll)} >= {round(faces / 3) + 1}", damage),
        draft.miss(),
    )
    draft.add_care()
    draft.add_check_against(die, better_half(die))


TEMPLATE = Template(
    "single-die",
    N_("A single die"),
    N_("One die says how a blow goes, whoever strikes it."),
    N_("With a d6: 1 or 2 misses, 3 to 5 hits, and 6 does double damage."),
    questions.around(
        questions.which_die("1d6", "1d6", "1d8", "1d10", "1d12", "1d20", "1d100"), questions.STATS, points=12
    ),
    _write,
)
