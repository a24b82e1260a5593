"""As many dice as the stat, of which the high ones are counted."""

from rulesets.homebrew.naming import spelt
from rulesets.homebrew.templates import questions
from rulesets.homebrew.templates.draft import Draft
from rulesets.homebrew.templates.questions import Kind, Question
from rulesets.homebrew.templates.template import Template
from rulesets.phrases import N_

# The dice of a new sheet, so that each kind gives about two successes.
_DICE = {"d6>=4": 4, "d6>=5": 5, "d10>=6": 4, "d10>=8": 6}


def _write(draft: Draft) -> None:
    die, attack, defence = (draft.answers[key] for key in ("die", "attack", "defence"))
    damage = draft.add_damage()
    draft.add_stats(_DICE[die], [attack])
    draft.add_stats(_DICE[die] - 2, [defence])
    draft.add_stats(_DICE[die], draft.answers["stats"])
    draft.tables |= {"initiative": f"1d20 + {spelt(defence)}", "difficulty": 2}
    scored, parried = draft.roll_name(N_("roll|successes")), draft.roll_name(N_("roll|dodges"))
    ours, theirs = spelt(scored), spelt(parried)
    draft.add_attack(
        {scored: f"({spelt(attack)}){die}", parried: f"({draft.of_target(defence)}){die}"},
        draft.critical(f"{ours} >= {theirs} + 3", f"{draft.blow_dice} + {damage}"),
        draft.hit(f"{ours} > {theirs}", damage),
        draft.miss(),
    )
    draft.add_care()
    draft.add_check(f"({draft.tested}){die}", f">= {draft.difficulty}", roll=N_("roll|successes"))


_COUNTED = Question(
    "die",
    Kind.CHOICE,
    N_("Which dice count as successes?"),
    "d6>=4",
    choices={
        "d6>=4": N_("d6 that show 4 or more"),
        "d6>=5": N_("d6 that show 5 or more"),
        "d10>=6": N_("d10 that show 6 or more"),
        "d10>=8": N_("d10 that show 8 or more"),
    },
)
TEMPLATE = Template(
    "pool",
    N_("A dice pool"),
    N_("Each side rolls as many dice as its stat, and the attacker needs more successes than the defender."),
    N_("Four d6 show 2, 4, 5 and 6: three successes against one is a hit."),
    questions.around(
        _COUNTED,
        questions.attacking_stat(N_("stat|Combat"), N_("It is the number of dice that the attacker rolls.")),
        questions.defending_stat(N_("stat|Agility"), N_("It is the number of dice that the defender rolls.")),
        questions.OTHER_STATS,
    ),
    _write,
)
