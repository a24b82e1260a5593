"""The stored keys of the built-in verbs and options, and when each verb counts."""

from enum import StrEnum


class Verb(StrEnum):
    ATTACK = "attack"
    CHARGE = "charge"
    FINISH = "finish"
    INTIMIDATE = "intimidate"
    SHOVE = "shove"
    DISARM = "disarm"
    GRAPPLE = "grapple"
    PIN = "pin"
    KNOCKOUT = "knockout"
    TRIP = "trip"
    SQUEEZE = "squeeze"
    ESCAPE = "escape"
    AIM = "aim"
    RELOAD = "reload"
    DRAW = "draw"
    PICKUP = "pickup"
    DROP = "drop"
    STAND = "stand"
    PRONE = "prone"
    SEARCH = "search"
    ADVANCE = "advance"
    RETREAT = "retreat"
    FLEE = "flee"
    YIELD = "yield"
    PASS = "pass"
    DEFEND = "defend"
    HEAL = "heal"
    USE = "use"
    CAST = "cast"
    COMMAND = "command"
    ACTION = "action"
    REST = "rest"
    ACTIVE = "active"
    ROLL = "roll"
    CHECK = "check"
    CHALLENGE = "challenge"
    ACCEPT = "accept"
    DECLINE = "decline"
    STATUS = "status"
    HELP = "help"
    CANCEL = "cancel"
    OBJECT = "object"
    PLAY = "play"
    AWAY = "away"
    BACK = "back"
    TACTIC = "tactic"
    FIGHT = "fight"
    RESOLVE = "resolve"
    APPROVE = "approve"
    PAUSE = "pause"
    RESUME = "resume"
    NIGHT = "night"
    END = "end"
    PENALTY = "penalty"
    IMPOSE = "impose"
    LIFT = "lift"
    RULE = "rule"
    # Prefixed, so as to leave these words to a game's own verbs.
    WOUND = "gm_wound"
    RESTORE = "gm_restore"
    CALL = "gm_call"
    TAKE = "gm_take"
    LOOT = "gm_loot"
    AWARD = "gm_award"
    CLOCK = "gm_clock"
    GIVE = "give_items"
    PAY = "pay_items"
    BUY = "buy_items"
    EQUIP = "equip_item"
    PUT_AWAY = "put_item_away"
    SPEND = "spend_xp"
    OCCUPY = "start_activity"
    INVENTORY = "show_inventory"
    SHOP = "show_shop"
    DATE = "show_date"


class Option(StrEnum):
    HEAD = "head"
    HEART = "heart"
    ARM = "arm"
    LEG = "leg"
    BEHIND = "behind"
    SHOVE = "shove"
    PARRY = "parry"
    DODGE = "dodge"
    AUTO = "auto"
    SAVED = "saved"
    NONE = "none"
    HERBS = "herbs"
    FIRST_AID = "first_aid"
    SURGERY = "surgery"
    MELEE = "melee"
    ACROBATICS = "acrobatics"
    BARE_HANDS = "bare_hands"
    FIRST_BLOOD = "first_blood"


# Like an attack, these are aimed at a foe.
HOSTILE = frozenset({
    Verb.CHARGE, Verb.FINISH, Verb.INTIMIDATE, Verb.SHOVE, Verb.DISARM,
    Verb.GRAPPLE, Verb.PIN, Verb.KNOCKOUT, Verb.TRIP, Verb.SQUEEZE,
})  # fmt: skip
FREE_ROLLS = frozenset({Verb.ROLL, Verb.CHECK})
WOUNDS = frozenset({Verb.WOUND, Verb.RESTORE})
# The GM's word on a round: played with it, before anyone acts.
DIRECTIONS = WOUNDS | frozenset({Verb.PENALTY, Verb.IMPOSE, Verb.LIFT, Verb.RULE})
GM_ONLY = DIRECTIONS | {
    Verb.FIGHT, Verb.RESOLVE, Verb.APPROVE, Verb.PAUSE, Verb.RESUME, Verb.NIGHT, Verb.END,
    Verb.CALL, Verb.TAKE, Verb.LOOT, Verb.AWARD, Verb.CLOCK,
}  # fmt: skip
DOWNTIME = frozenset({Verb.REST, Verb.ACTIVE, Verb.OCCUPY})
# They change belongings or experience.
DEALINGS = frozenset({
    Verb.GIVE, Verb.PAY, Verb.BUY, Verb.EQUIP, Verb.PUT_AWAY, Verb.SPEND, Verb.TAKE, Verb.LOOT, Verb.AWARD,
})  # fmt: skip
LISTINGS = frozenset({Verb.INVENTORY, Verb.SHOP, Verb.DATE})
# These are a fighter's action in a fight, and count in downtime too.
CARE = frozenset({Verb.HEAL, Verb.USE})
# These too, and between fights they go to the GM for a ruling.
REQUESTS = frozenset({Verb.ACTION, Verb.SEARCH, Verb.CAST})
# Said to the referee, not played in a round. Any other verb, a game's own included, is a fighting order.
ASIDES = GM_ONLY | DOWNTIME | DEALINGS | LISTINGS | {
    Verb.ROLL, Verb.CHECK, Verb.CHALLENGE, Verb.ACCEPT, Verb.DECLINE, Verb.STATUS,
    Verb.HELP, Verb.CANCEL, Verb.OBJECT, Verb.PLAY, Verb.AWAY, Verb.BACK, Verb.TACTIC,
}  # fmt: skip
