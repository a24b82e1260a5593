"""Both fighters roll, and the higher total prevails."""

from rulesets.homebrew.naming import spelt
from rulesets.homebrew.templates import questions
from rulesets.homebrew.templates.draft import Draft
from rulesets.homebrew.templates.sizing import better_half, dice_around
from rulesets.homebrew.templates.template import Template
from rulesets.phrases import N_

_START = 2
# By how much a critical hit beats the parry: about one blow in ten.
_MARGINS = {"1d6": 4, "1d10": 6, "1d20": 12, "1d100": 55, "2d6": 5}


def _write(draft: Draft) -> None:
    die, attack, defence = (draft.answers[key] for key in ("die", "attack", "defence"))
    damage = draft.add_damage()
    draft.add_stats(_START, [attack, defence, *draft.answers["stats"]])
    draft.tables["initiative"] = f"1d20 + {spelt(defence)}"
    thrust, parry = draft.roll_name(N_("roll|attack")), draft.roll_name(N_("roll|parry"))
    ours, theirs = spelt(thrust), spelt(parry)
    graze = draft.lose(dice_around(draft.blow / 2))
    draft.add_attack(
        {thrust: f"{die} + {spelt(attack)}", parry: f"{die} + {draft.of_target(defence)}"},
        draft.critical(f"{ours} >= {theirs} + {_MARGINS[die]}", f"{draft.blow_dice} + {damage}"),
        draft.hit(f"{ours} > {theirs}", damage),
        draft.outcome(N_("outcome|graze"), f"{ours} = {theirs}", N_("A tie: the blow only grazes."), graze),
        draft.outcome(N_("outcome|parried"), None, N_("{target} turns the blow aside.")),
    )
    draft.add_care()
    draft.add_check_against(die, better_half(die) + _START)


_ADDED = N_("It is added to the die, and starts at 2.")
TEMPLATE = Template(
    "opposed",
    N_("Opposed rolls"),
    N_("The attacker and the defender each add a stat to a die, and the higher total prevails."),
    N_("7 + 2 to attack, against 4 + 2 to parry: the blow lands."),
    questions.around(
        questions.which_die("1d10", *_MARGINS),
        questions.attacking_stat(N_("stat|Strength"), _ADDED),
        questions.defending_stat(N_("stat|Agility"), _ADDED),
        questions.OTHER_STATS,
    ),
    _write,
)
