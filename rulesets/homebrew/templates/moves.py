"""Named moves, of which the stronger draw on a reserve."""

import math

from rulesets.homebrew.naming import spelt
from rulesets.homebrew.templates import questions
from rulesets.homebrew.templates.draft import Draft, listed
from rulesets.homebrew.templates.questions import Kind, Question
from rulesets.homebrew.templates.sizing import dice_around
from rulesets.homebrew.templates.template import Template
from rulesets.phrases import N_


def _write(draft: Draft) -> None:
    answers = draft.answers
    energy, reserve = answers["energy"], answers["reserve"]
    base = draft.add_gauge(energy, reserve)
    damage = draft.add_damage(dice_around(draft.blow * 0.75))
    draft.add_stats(0, answers["stats"])
    draft.tables["initiative"] = "1d20"
    draft.tables["rest"]["effects"].append(draft.gain(energy, base))
    draft.tables["active"] = {"effects": [draft.gain(energy, math.ceil(reserve / 2))]}
    roll = draft.roll_name(N_("roll|roll"))

    def add_move(name: str, help: str, by: str, **rest: object) -> None:
        outcomes = [draft.hit(f"{spelt(roll)} >= 2", by), draft.miss()]
        draft.add_action(name, "", help, rolls=listed({roll: "1d6"}), outcomes=outcomes, **rest)

    # The first costs nothing, so that two spent fighters can still finish.
    add_move(answers["light"], N_("A light blow, which costs nothing."), damage)
    add_move(
        answers["heavy"],
        N_("A blow twice as hard, which has a cost."),
        f"{dice_around(draft.blow * 0.75)} + {damage}",
        cost={energy: round(reserve * 0.4)},
    )
    draft.add_action(
        draft.own_verb(N_("action|recover")),
        N_("{who} takes a breather."),
        N_("Spends the turn refilling one's reserve."),
        target="self",
        effects=[draft.gain(energy, base)],
    )
    draft.add_care(cost={energy: round(reserve * 0.2)})
    draft.add_check_against("1d6", 4)


TEMPLATE = Template(
    "moves",
    N_("Moves with a cost"),
    N_("Fighters choose among moves that seldom miss, and pay for the strong ones from a reserve."),
    N_("A heavy blow does double damage, and costs 4 of your 10 Energy."),
    questions.around(
        Question(
            "energy",
            Kind.NAME,
            N_("What pays for the moves?"),
            N_("gauge|Energy"),
            N_("Mana, chakra, breath…"),
        ),
        Question("reserve", Kind.NUMBER, N_("How much of it does a new character have?"), 10),
        Question("light", Kind.VERB, N_("What is the free move called?"), N_("action|quick blow")),
        Question(
            "heavy",
            Kind.VERB,
            N_("What is the costly move called?"),
            N_("action|heavy blow"),
            N_("You can add other moves afterwards."),
        ),
        questions.STATS,
    ),
    _write,
)
