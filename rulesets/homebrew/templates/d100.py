"""A d100, which must come under a skill."""

from rulesets.homebrew.naming import spelt
from rulesets.homebrew.templates import questions
from rulesets.homebrew.templates.draft import Draft, listed
from rulesets.homebrew.templates.questions import Kind, Question
from rulesets.homebrew.templates.sizing import dice_around
from rulesets.homebrew.templates.template import Template
from rulesets.phrases import N_


def _write(draft: Draft) -> None:
    skill = draft.answers["attack"]
    damage, graze = draft.add_damage(), dice_around(draft.blow / 2)
    draft.add_stats(draft.answers["skill"], [skill, *draft.answers["stats"]])
    draft.tables["initiative"] = "1d100"
    shaken = draft.add_condition(N_("condition|off balance"), {skill: -20})
    roll = draft.roll_name(N_("roll|roll"))
    under = f"{spelt(roll)} <= {spelt(skill)}"
    fumble = draft.outcome(
        N_("outcome|fumble"),
        f"{spelt(roll)} >= 96",
        N_("A fumble: the blow turns against {who}."),
        draft.lose(graze, "self"),
    )
    draft.add_attack(
        {roll: "1d100"},
        draft.critical(f"{spelt(roll)} <= 5", f"{draft.blow_dice} + {damage}"),
        fumble,
        draft.hit(under, damage),
        draft.miss(),
    )
    shove = draft.hit(under, graze)
    shove["effects"] += ({"give": shaken, "turns": 2},)
    draft.add_action(
        draft.own_verb(N_("action|shove")),
        N_("{who} tries to throw {target} off balance."),
        N_("A light blow, after which the target fights less well for two turns."),
        cooldown=2,
        rolls=listed({roll: "1d100"}),
        outcomes=[shove, draft.miss()],
    )
    draft.add_care()
    draft.add_check("1d100", f"<= {draft.tested}")


TEMPLATE = Template(
    "d100",
    N_("A d100 under a skill"),
    N_("Each skill is a percentage, and a d100 succeeds if it does not go over it."),
    N_("With 60 in Combat, a roll of 42 hits and a roll of 73 misses."),
    questions.around(
        questions.attacking_stat(N_("stat|Combat"), N_("It is the chance to hit, out of 100.")),
        questions.OTHER_STATS,
        Question(
            "skill",
            Kind.NUMBER,
            N_("At what percentage do they start?"),
            60,
            N_("Each sheet can then have its own."),
            lowest=0,
            highest=100,
        ),
    ),
    _write,
)
