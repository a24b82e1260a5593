"""The record that a closed fight offers for `conteur verify`."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.models import Character, Entry
from combat.models import Encounter, Round
from rulesets import storage
from rulesets.conditions import Condition
from rulesets.dice import seal_of
from rulesets.fight import Fight
from rulesets.verification.record import (
    FORMAT,
    MAX_MEGABYTES,
    FightRecord,
    LaterSeed,
    RecordedDie,
    RecordedTake,
    Withheld,
)
from rulesets.verification.replay import public
from rulesets.verification.withholding import Secrets, withhold


def fight_record(encounter: Encounter) -> str:
    """As JSON."""
    if encounter.status != Encounter.Status.CLOSED:
        raise NotAllowed(gettext("A fight has no record until it is closed."))
    rounds = list(encounter.rounds.prefetch_related("submissions"))
    published = [round_ for round_ in rounds if round_.entry_id]
    first, *later = encounter.seeds
    record = FightRecord(
        conteur="fight record",
        format=FORMAT,
        game=encounter.campaign.ruleset,
        rules_version=encounter.rules_version,
        name=encounter.name,
        seal=encounter.seal,
        seed=first,
        later_seeds=[LaterSeed(seal=seal_of(seed), seed=seed) for seed in later],
        first_side=encounter.first_side or None,
        stopped_by_gm=encounter.entries.filter(kind=Entry.Kind.FIGHT_STOPPED, undoing=None).exists(),
        names={key: each.person.name for key, each in published[-1].end.fighters.items()},
        takes=[_recorded(round_) for round_ in rounds],
    )
    withhold(published[-1].game, record, _secrets(encounter, published))
    legible = record.model_dump_json(indent=1)
    return legible if len(legible.encode()) <= MAX_MEGABYTES << 20 else record.model_dump_json()


def keeps_figures(character: Character, end: Fight[Any, Any]) -> bool:
    """Whether a closed fight, which ended so, still hides this NPC's health."""
    if not character.hidden:
        return False
    if character.sealed or (fighter := end.fighters.get(character.key)) is None:
        return True
    # An extra who is beaten or has fled is never seen again.
    return fighter.standing if character.extra else not fighter.has(Condition.DEAD)


def _secrets(encounter: Encounter, published: Sequence[Round]) -> Secrets:
    end = next(each.end for each in reversed(published) if each.status == Round.Status.RESOLVED)
    kept = [each.character for each in encounter.cast() if keeps_figures(each.character, end)]
    return Secrets(
        villains=[each.key for each in kept],
        sealed=[each.key for each in kept if each.sealed],
        private_posts={
            (each.number, each.take): [
                place for place, post in enumerate(each.submissions.all()) if post.source is None
            ]
            for each in published
        },
    )


def _recorded(round_: Round) -> RecordedTake:
    take = RecordedTake(
        round=round_.number,
        take=round_.take,
        stands=round_.status == Round.Status.RESOLVED,
        dice=[RecordedDie(**die._asdict(), seed=round_.seed_number_of(die)) for die in round_.dice],
        posts=[submission.orders for submission in round_.submissions.all()],
        amendments=round_.amendments,
        events=storage.dump_events(public(round_.events), round_.game),
        start=storage.refreshed(Fight, round_.stored_start, round_.game),
    )
    if round_.entry_id is None:
        take.withhold(Withheld.UNPUBLISHED)
    return take
