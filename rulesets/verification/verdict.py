"""Checks a record: each die against the seed, and the list of dice against a replay of the orders."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulesets.dice import Die, SealedDice, seal_of
from rulesets.fight import Fight
from rulesets.phrases import Phrase
from rulesets.ruleset import AnyRuleset
from rulesets.verification.record import FightRecord, RecordedTake, Withheld
from rulesets.verification.replay import edited, replay


@dataclass
class Verdict:
    faults: list[Phrase] = field(default_factory=list)
    # What the GM did that was within their rights, and that a player may want to know.
    remarks: list[Phrase] = field(default_factory=list)
    # What was not checked, and why.
    limits: list[Phrase] = field(default_factory=list)
    dice: int = 0
    # How many of those were compared with their seed, in a take that was not played again.
    not_replayed: int = 0
    # A take that was published was not played again.
    dice_alone: bool = False


def verify(game: AnyRuleset, record: FightRecord) -> Verdict:
    verdict = Verdict(dice=sum(len(take.dice) for take in record.takes))
    if list(map(seal_of, record.seeds)) != record.seals:
        verdict.faults.append(
            Phrase("The seed does not match the seal: it is not the one that was promised.")
        )
        return verdict
    verdict.faults += [*_gaps(record), *_retired_seeds(record)]
    verdict.remarks += _changes_of_seed(record)
    skipped: defaultdict[Withheld, list[RecordedTake]] = defaultdict(list)
    reached: Fight[Any, Any] | None = None
    for take in record.takes:
        why = take.withheld or (Withheld.OUTDATED if record.rules_version != game.version else None)
        if why:
            skipped[why].append(take)
            end, changed = None, _names(record.names, take.edited)
            verdict.faults += _of(take, _check_list(record, take))
        else:
            end, changed = _check_replay(game, record, take, reached, verdict)
        verdict.remarks += _doings(take, changed)
        if take.stands:
            reached = end
    verdict.not_replayed = sum(len(take.dice) for takes in skipped.values() for take in takes)
    verdict.dice_alone = bool(skipped.keys() - {Withheld.UNPUBLISHED})
    verdict.limits += _limits(game, record, skipped)
    if record.stopped_by_gm:
        verdict.remarks.append(Phrase("The GM ended the fight."))
    elif reached and not reached.over and not verdict.faults:
        verdict.faults.append(Phrase("The record stops before the fight's end: rounds were left out."))
    elif verdict.dice_alone and not reached:
        verdict.limits.append(Phrase("Whether the record goes on to the fight's end was not checked."))
    return verdict


def _when(take: RecordedTake) -> Phrase:
    return Phrase("Round {round}, take {take}", round=take.round, take=take.take)


def _of(take: RecordedTake, faults: Iterable[Phrase]) -> list[Phrase]:
    return [Phrase("{when}: {fault}", when=_when(take), fault=fault) for fault in faults]


def _names(names: Mapping[str, str], keys: Iterable[str]) -> list[str]:
    return [names.get(key, key) for key in dict.fromkeys(keys)]


def _doings(take: RecordedTake, changed: list[str]) -> Iterator[Phrase]:
    when = _when(take)
    if not take.stands:
        yield Phrase("{when}: the GM discarded or undid it.", when=when)
        return
    if changed:
        yield Phrase("{when}: before it, the GM changed or added {names}.", when=when, names=changed)
    if take.amendments:
        yield Phrase("{when}: the GM changed its outcome.", when=when)


def _limits(
    game: AnyRuleset, record: FightRecord, skipped: Mapping[Withheld, list[RecordedTake]]
) -> Iterator[Phrase]:
    for take in skipped.get(Withheld.UNPUBLISHED, ()):
        yield Phrase("{when} was never published: the record holds its dice alone.", when=_when(take))
    if takes := skipped.get(Withheld.SEALED):
        yield Phrase(
            "Not played again, for want of the sheet of {names}: {n:round|rounds} {rounds}.",
            names=_names(record.names, record.sealed),
            **_rounds(takes),
        )
    if (takes := skipped.get(Withheld.OUTDATED)) and record.rules_version != game.version:
        yield Phrase(
            "This fight was played by version {played} of its rules, and this Conteur has version {known}.",
            played=record.rules_version,
            known=game.version,
        )
    elif takes:
        yield Phrase(
            "Not played again, as the site's own rules no longer gave the same outcome: "
            "{n:round|rounds} {rounds}.",
            **_rounds(takes),
        )
    if record.health_hidden and record.rules_version == game.version:
        yield Phrase(
            "The record does not give the health of {names}: "
            "the replay used the most that the reports allow.",
            names=_names(record.names, record.health_hidden),
        )


def _rounds(takes: Sequence[RecordedTake]) -> dict[str, Any]:
    numbers = sorted({take.round for take in takes})
    return {"n": len(numbers), "rounds": numbers}


def _changes_of_seed(record: FightRecord) -> Iterator[Phrase]:
    """Only the thread can show that a seal came before its dice."""
    seen = {1}
    for take in record.takes:
        used = {die.seed for die in take.dice}
        for number in sorted(used - seen):
            yield Phrase(
                "{when}: seed {number} takes over. Its seal must come before this take's report.",
                when=_when(take),
                number=number,
            )
        if len(used) > 1:
            yield Phrase("{when}: the seed changed while it waited for the GM.", when=_when(take))
        seen |= used


def _retired_seeds(record: FightRecord) -> Iterator[Phrase]:
    latest = 1
    for take in record.takes:
        used = [die.seed for die in take.dice]
        if min(used, default=latest) < latest:
            yield from _of(take, [Phrase("it uses a seed that had been retired.")])
        latest = max([latest, *used])


def _check_list(record: FightRecord, take: RecordedTake) -> Iterator[Phrase]:
    """With no replay, each label that is listed counts as due, once."""
    if take.stands and take.withheld == Withheld.UNPUBLISHED:
        yield Phrase("it stands, though it was never published.")
    due = list({each.die._replace(face=0) for each in take.dice})
    yield from _compare(record.names, record, take, due)


def _check_replay(
    game: AnyRuleset,
    record: FightRecord,
    take: RecordedTake,
    reached: Fight[Any, Any] | None,
    verdict: Verdict,
) -> tuple[Fight[Any, Any] | None, list[str]]:
    """Gives the state that it reaches, and whom the GM had changed."""
    if (played := replay(game, record, take)) is None:
        verdict.faults.append(
            Phrase("{when}: it cannot be played again from its state and orders.", when=_when(take))
        )
        return None, []
    names = {key: fighter.person.name for key, fighter in played.start.fighters.items()}
    verdict.faults += _of(take, _compare(names, record, take, played.dice))
    if not played.tells_the_same:
        verdict.faults += _of(take, [Phrase("what it tells is not what these orders and dice give.")])
    if reached and reached.rules != played.start.rules:
        verdict.faults += _of(take, [Phrase("its rules are not those of the round before.")])
    return played.end, _names(
        names, [*(edited(game, reached, played.start) if reached else ()), *take.edited]
    )


def _gaps(record: FightRecord) -> Iterator[Phrase]:
    listed = Counter((take.round, take.take) for take in record.takes)
    before = {(number, take - 1) if take > 1 else (number - 1, 1) for number, take in listed} - {(-1, 1)}
    for number, take in sorted(before - listed.keys()):
        yield Phrase("Round {round}, take {take}, was left out.", round=number, take=take)
    for number, take in (key for key, count in listed.items() if count > 1):
        yield Phrase("Round {round}, take {take}, is listed twice.", round=number, take=take)
    standing = Counter(take.round for take in record.takes if take.stands)
    if not standing:
        yield Phrase("Round {round} should have one take that stands.", round=0)
    for number in sorted({number for number, _ in listed if number < max(standing, default=0)}):
        if standing[number] != 1:
            yield Phrase("Round {round} should have one take that stands.", round=number)


def _compare(
    names: Mapping[str, str], record: FightRecord, take: RecordedTake, rolled: list[Die]
) -> Iterator[Phrase]:
    def named(die: Die) -> Phrase:
        values = {
            "faces": die.faces,
            "roller": names.get(die.roller, die.roller),
            "purpose": die.purpose,
            "action": die.action,
            "nth": die.nth,
        }
        return Phrase("{roller}'s d{faces} ({purpose}, action {action}, die {nth})", **values)

    seed, kept = record.seeds_of(take)
    dice = SealedDice(seed, take.round, take.take, kept)
    due = Counter(die._replace(face=0) for die in rolled)
    for die in (each.die for each in take.dice):
        if due[label := die._replace(face=0)] <= 0:
            yield Phrase("{die} was added: the rules do not roll it.", die=named(die))
        elif (face := dice.face_of(die)) != die.face:
            yield Phrase(
                "{die} was changed: it shows {shown}, and the seed gives {face}.",
                die=named(die),
                shown=die.face,
                face=face,
            )
        due[label] -= 1
    for label in due.elements():
        yield Phrase("{die} was left out: the seed gives {face}.", die=named(label), face=dice.face_of(label))
