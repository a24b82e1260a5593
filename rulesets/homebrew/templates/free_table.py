"""Conteur rolls and keeps count, and the GM says what comes of each action."""

from rulesets.homebrew.templates import questions
from rulesets.homebrew.templates.draft import Draft, listed
from rulesets.homebrew.templates.sizing import better_half
from rulesets.homebrew.templates.template import Template
from rulesets.phrases import N_


def _write(draft: Draft) -> None:
    die = draft.answers["die"]
    draft.add_stats(0, draft.answers["stats"])
    ruled = {"ruled": True, "rolls": listed({draft.roll_name(N_("roll|roll")): die})}
    draft.add_action(
        draft.own_verb(N_("action|attack")),
        N_("{who} attacks {target}."),
        N_("Goes for one enemy. The GM says what comes of it."),
        **ruled,
    )
    draft.add_action(
        draft.own_verb(N_("action|assist")),
        "",
        N_("Helps an ally or oneself. The GM says what comes of it."),
        target="ally",
        between_fights=True,
        **ruled,
    )
    draft.add_check_against(die, better_half(die))


TEMPLATE = Template(
    "free-table",
    N_("A free table"),
    N_("Conteur rolls a die and keeps the sheets; you play the enemies, and rule on every action."),
    N_("A player attacks and rolls 17: you rule that the ogre reels, and loses 4 points."),
    (
        questions.TITLE,
        questions.which_die("1d20", "1d6", "1d10", "1d20", "1d100", "2d6"),
        questions.STATS,
        questions.LIFE,
        questions.life_points(10),
        questions.NIGHTS,
        questions.PACE,
    ),
    _write,
)
