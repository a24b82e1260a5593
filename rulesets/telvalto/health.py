"""A fighter's health as a report gives it."""

from rulesets.hurts import Gauge, Health
from rulesets.phrases import Phrase
from rulesets.story.beats import spelled
from rulesets.story.runs import Figure, Need
from rulesets.telvalto.bleeding import blood_loss
from rulesets.telvalto.fighter import Fighter
from rulesets.telvalto.harms import Reserve


def health_in_figures(fighter: Fighter) -> list[Phrase]:
    state = [Phrase("{hp}/{top} HP", hp=fighter.hp, top=fighter.sheet.max_hp)]
    if fighter.bleeding:
        state.append(Phrase("bleeding ({loss})", loss=blood_loss(fighter)))
    for injury in fighter.sheet.injuries + fighter.injuries:
        state.append(Phrase.verbatim(injury.name) if injury.name else Phrase("a grave injury"))
    return state


def at_a_glance(fighter: Fighter) -> Health:
    injuries, notes = fighter.sheet.injuries + fighter.injuries, []
    if fighter.bleeding:
        loss = Figure(Phrase(" ({parts:,})", parts=[blood_loss(fighter)]), Need.ASIDE)
        notes.append(Phrase("bleeding{loss}", loss=loss))
    notes += [Phrase.verbatim(each.name) for each in injuries if each.name]
    if unnamed := sum(not each.name for each in injuries):
        notes.append(
            Phrase("{n} grave injuries", n=spelled(unnamed)) if unnamed > 1 else Phrase("a grave injury")
        )
    top = fighter.sheet.max_hp
    return Health(fighter.hp / top, [Gauge(Reserve.HIT_POINTS, fighter.hp, top)], notes)


def health_in_words(fighter: Fighter) -> list[Phrase]:
    share, who = fighter.hp / fighter.sheet.max_hp, fighter.person
    if share == 1:
        state = Phrase("unhurt", who=who)
    elif share > 2 / 3:
        state = Phrase("lightly wounded", who=who)
    elif share > 1 / 3:
        state = Phrase("moderately wounded", who=who)
    else:
        state = Phrase("gravely wounded", who=who)
    return [state, Phrase("losing blood")] if fighter.bleeding else [state]
