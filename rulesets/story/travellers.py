"""Why the wounded do not heal on the road."""

from collections.abc import Iterable

from rulesets.fight import F, R
from rulesets.phrases import Phrase
from rulesets.ruleset import Ruleset


def why_unhealed(
    game: Ruleset[F, R], rules: R, travellers: Iterable[F]
) -> tuple[Phrase | None, list[Phrase]]:
    """One sentence for those who only need to rest, then what keeps rest from helping the others."""
    restless, obstacles = [], []
    for each in travellers:
        sheet = game.sheet_of(each)
        hurts = game.hurts(sheet)
        is_wounded = any(hurts.get(kind.name) for kind in game.hurt_kinds if not kind.lasting)
        if not is_wounded or sheet.conditions or game.can_heal(rules, sheet, active=True):
            continue
        if game.can_heal(rules, sheet, active=False):
            restless.append(each.person)
        else:
            obstacles += game.warnings(rules, each)[:1]
    cause = Phrase("{who} did not rest, and so **{n:does|do} not heal**.", who=restless, n=len(restless))
    return cause if restless else None, obstacles
