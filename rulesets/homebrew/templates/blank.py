"""The least that can be played, for a GM who would rather add than remove."""

from rulesets.homebrew.templates import questions
from rulesets.homebrew.templates.draft import Draft
from rulesets.homebrew.templates.sizing import dice_around
from rulesets.homebrew.templates.template import Template
from rulesets.phrases import N_


def _write(draft: Draft) -> None:
    draft.tables["initiative"] = "1d20"
    draft.add_action(
        draft.own_verb(N_("action|attack")),
        N_("{who} attacks {target}."),
        N_("An ordinary blow at one enemy."),
        effects=[draft.lose(dice_around(draft.points / 4))],
    )


TEMPLATE = Template(
    "blank",
    N_("A blank page"),
    N_("Hit points and one attack. You add the rest yourself."),
    N_("A player attacks: the blow always lands, and the dice say what it takes."),
    (questions.TITLE, questions.LIFE, questions.life_points(20), questions.NIGHTS, questions.PACE),
    _write,
)
