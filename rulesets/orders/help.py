"""The answer to `!aide`."""

from collections.abc import Collection, Mapping

from rulesets.orders.keys import Option, Verb
from rulesets.orders.stage import OwnVerb, Vocabulary
from rulesets.phrases import Phrase

AGAINST: dict[str, Phrase] = {
    Verb.ATTACK: Phrase("!attack TARGET [with WEAPON]"),
    Verb.CHARGE: Phrase("!charge"),
    Verb.FINISH: Phrase("!finish"),
    Verb.INTIMIDATE: Phrase("!intimidate"),
    Verb.SHOVE: Phrase("!shove"),
    Verb.DISARM: Phrase("!disarm"),
    Verb.GRAPPLE: Phrase("!grapple"),
    Verb.PIN: Phrase("!pin"),
    Verb.KNOCKOUT: Phrase("!knockout"),
    Verb.TRIP: Phrase("!trip"),
    Verb.SQUEEZE: Phrase("!squeeze"),
}
BLOWS: dict[str, Phrase] = {
    Option.HEAD: Phrase("at the head"),
    Option.HEART: Phrase("at the heart"),
    Option.ARM: Phrase("at the arm"),
    Option.LEG: Phrase("at the leg"),
    Option.BEHIND: Phrase("from behind"),
    Option.BARE_HANDS: Phrase("with bare hands"),
}
MOVES: dict[str, Phrase] = {
    Verb.DEFEND: Phrase("!defend"),
    Verb.ESCAPE: Phrase("!escape"),
    Verb.AIM: Phrase("!aim"),
    Verb.RELOAD: Phrase("!reload"),
    Verb.DRAW: Phrase("!draw"),
    Verb.PICKUP: Phrase("!pickup"),
    Verb.DROP: Phrase("!drop"),
    Verb.STAND: Phrase("!stand"),
    Verb.PRONE: Phrase("!prone"),
    Verb.SEARCH: Phrase("!search"),
    Verb.ADVANCE: Phrase("!advance"),
    Verb.RETREAT: Phrase("!retreat"),
    Verb.FLEE: Phrase("!flee"),
    Verb.YIELD: Phrase("!yield"),
    Verb.PASS: Phrase("!pass"),
}
_OTHERS: dict[str, Phrase] = {
    Verb.HEAL: Phrase("!heal TARGET"),
    Verb.USE: Phrase("!use ITEM"),
    Verb.CAST: Phrase("!cast NAME"),
    Verb.COMMAND: Phrase("!command TEXT"),
    Verb.ACTION: Phrase("!action TEXT"),
}


def usage(vocabulary: Vocabulary, gm: bool) -> list[Phrase]:
    """No line starts with `!`, so that pasting them gives no order."""
    verbs, own = vocabulary.verbs, [verb for verb in vocabulary.own_verbs if not verb.prevails]
    made_up = [verb for verb in vocabulary.own_verbs if verb.prevails]
    against = _among(AGAINST, verbs) + [f"!{verb.words[0]}" for verb in own if verb.targeted]
    blows = _among(BLOWS, vocabulary.options if Verb.ATTACK in verbs else ())
    moves = _among(MOVES, verbs) + [f"!{verb.words[0]}" for verb in own if not verb.targeted]
    listings = (
        Phrase("This game's actions: {orders:,}.", orders=[_shape(verb) for verb in made_up]),
        Phrase(
            "To choose a defence, which holds until you change it: {orders:or}.",
            orders=[f"!{each.words[0]}" for each in vocabulary.own_defences],
        ),
        Phrase("Against a foe: {orders:,}.", orders=against),
        Phrase("An attack can be made {orders:or}.", orders=blows),
        Phrase("In a fight: {orders:,}.", orders=moves),
        Phrase("Also: {orders:,}.", orders=_among(_OTHERS, verbs)),
    )
    lines = [
        Phrase("Write each order on a line of its own, starting with “!”."),
        *(listing for listing in listings if listing.values["orders"]),
        *(Phrase("“{name}”: {help}", name=verb.words[0], help=verb.help) for verb in made_up if verb.help),
        *[Phrase("For the rule of an action: !help NAME.")] * bool(made_up),
        Phrase("Between fights: !rest, !active, !challenge TARGET, !accept, !decline."),
        Phrase("At any time: !roll 2d6+1, !check SKILL, !status, !cancel, !object TEXT, !play NAME."),
        Phrase("Checks: !check SKILL +2, !check SKILL against SKILL of NAME."),
        Phrase("Belongings: !inventory, !give 1 ITEM to NAME, !equip, !stow, !pay, !shop, !buy ITEM."),
        Phrase("Progress: !spend 50 XP: SKILL +1, !activity NAME, !date."),
        Phrase("For the GM's eyes alone: !roll secret 1d20, !check secret SKILL."),
        Phrase("Dice: 4d6kh3 keeps the best, 3d6! explodes, 5d10>=8 counts, 3#1d20 repeats, 1d20+SKILL."),
        Phrase("If you leave for a while: !away 5 days, then !back."),
        Phrase("For the rounds that you miss: !tactic nearest, weakest, last attacker, hold or none."),
    ]
    if gm:
        lines += [
            Phrase("GM: !fight NAME, !resolve, !approve, !pause, !resume, !night, !end, “!NAME: order”."),
            Phrase("Health: !wound NAME 2d6, !restore NAME 5."),
            Phrase("Scenes: !call SKILL 12 from NAMES, !check SKILL for everyone, !clock NAME."),
            Phrase("Rewards: !give 1 ITEM to NAME, !confiscate, !loot NAMES, !xp NAMES 50."),
            Phrase("Rulings: !penalty NAME 2, !bonus, !impose NAME CONDITION, !lift, !rule NAME yes or no.")
            if vocabulary.takes_penalties
            else Phrase("Rulings: !impose NAME CONDITION, !lift, !rule NAME yes or no."),
        ]
    return lines


def _shape(verb: OwnVerb) -> Phrase:
    order = f"!{verb.words[0]} {verb.amount.upper()}".rstrip()
    if verb.targeted:
        return Phrase("{order} TARGET", order=order)
    return Phrase("{order} [ALLY]", order=order) if verb.on_a_friend else Phrase.verbatim(order)


def _among(phrases: Mapping[str, Phrase], keys: Collection[str]) -> list[Phrase | str]:
    return [phrase for key, phrase in phrases.items() if key in keys]
