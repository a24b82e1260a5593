"""A d20 and a bonus, against the target's defence."""

from rulesets.homebrew.naming import spelt
from rulesets.homebrew.templates import questions
from rulesets.homebrew.templates.draft import Draft, listed
from rulesets.homebrew.templates.sizing import dice_around
from rulesets.homebrew.templates.template import Template
from rulesets.phrases import N_


def _write(draft: Draft) -> None:
    attack, defence = draft.answers["attack"], draft.answers["defence"]
    damage = draft.add_damage()
    draft.add_stats(3, [attack])
    draft.add_stats(12, [defence])
    draft.add_stats(1, draft.answers["stats"])
    draft.tables["initiative"] = "1d20"
    exposed = draft.add_condition(N_("condition|exposed"), {defence: -5})
    roll = draft.roll_name(N_("roll|roll"))
    rolls, reaches = {roll: f"1d20 + {spelt(attack)}"}, f"{spelt(roll)} >= {draft.of_target(defence)}"
    draft.add_attack(
        rolls,
        draft.critical(f"{reaches} + 10", f"{draft.blow_dice} + {damage}"),
        draft.hit(reaches, damage),
        draft.miss(),
    )
    draft.add_action(
        draft.own_verb(N_("action|charge")),
        N_("{who} charges at {target}."),
        N_("A harder blow, which lowers one's own defence for a turn."),
        cooldown=2,
        rolls=listed(rolls),
        outcomes=[draft.hit(reaches, f"{dice_around(draft.blow * 2 / 3)} + {damage}"), draft.miss()],
        effects=[{"give": exposed, "turns": 1, "on": "self"}],
    )
    draft.add_care()
    draft.add_check_against("1d20", 11)


TEMPLATE = Template(
    "d20",
    N_("A d20 against a defence"),
    N_("The attacker adds a stat to a d20, and hits if the total reaches the target's defence."),
    N_("The die shows 11, and Strength adds 3: 14 against a defence of 12 is a hit."),
    questions.around(
        questions.attacking_stat(N_("stat|Strength"), N_("It is added to the die, and starts at 3.")),
        questions.defending_stat(N_("stat|Defence"), N_("It is the total to reach, and starts at 12.")),
        questions.OTHER_STATS,
    ),
    _write,
)
