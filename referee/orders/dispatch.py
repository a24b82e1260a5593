"""Carries out the orders that are not played in a round, once each."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from campaign.errors import NotAllowed
from combat.models import Round
from referee import posting
from referee.orders import dealings, downtime, duels, gm_commands, player_commands, story_time
from referee.orders.author import Author
from referee.words.awaited import deadline_line
from rulesets.orders.keys import DEALINGS, DOWNTIME, FREE_ROLLS, LISTINGS, REQUESTS, WOUNDS, Verb
from rulesets.orders.model import Order
from rulesets.orders.secrecy import UNQUOTED
from rulesets.text.spelling import fold

HANDLERS: Mapping[str, Callable[[Author, Order], None]] = {
    Verb.ROLL: player_commands.roll,
    Verb.CHECK: player_commands.roll,
    Verb.HELP: player_commands.give_help,
    Verb.STATUS: player_commands.give_status,
    Verb.OBJECT: player_commands.object_to,
    Verb.PLAY: player_commands.ask_to_play,
    Verb.TACTIC: player_commands.choose_tactic,
    Verb.AWAY: player_commands.go_away,
    Verb.BACK: player_commands.come_back,
    **dict.fromkeys(DOWNTIME, downtime.spend_days),
    **dict.fromkeys(DEALINGS - {Verb.LOOT}, dealings.deal),
    Verb.LOOT: dealings.hand_out,
    Verb.INVENTORY: dealings.show_inventory,
    Verb.SHOP: dealings.show_shop,
    Verb.DATE: story_time.show_date,
    Verb.CLOCK: story_time.follow_clock,
    Verb.CALL: gm_commands.call_for_a_check,
    Verb.HEAL: downtime.tend,
    Verb.USE: downtime.tend,
    **dict.fromkeys(REQUESTS, downtime.tend),
    **dict.fromkeys(WOUNDS, downtime.direct),
    Verb.RULE: downtime.rule,
    Verb.PENALTY: downtime.direct,
    Verb.IMPOSE: downtime.direct,
    Verb.LIFT: downtime.direct,
    Verb.CHALLENGE: duels.challenge,
    Verb.ACCEPT: duels.accept,
    Verb.DECLINE: duels.decline,
    Verb.CANCEL: duels.withdraw,
    Verb.FIGHT: gm_commands.start_fight,
    Verb.RESOLVE: gm_commands.resolve,
    Verb.APPROVE: gm_commands.approve,
    Verb.PAUSE: gm_commands.pause,
    Verb.RESUME: gm_commands.resume,
    Verb.NIGHT: story_time.night,
    Verb.END: gm_commands.end,
}

# However these are reworded, an edit does not get them done again.
_ONCE_PER_POST: Mapping[str, str] = {
    **{verb: verb.value for verb in (Verb.RESOLVE, Verb.APPROVE, Verb.NIGHT, Verb.END, Verb.FIGHT)},
    **dict.fromkeys(FREE_ROLLS, "roll"),
    **dict.fromkeys((Verb.HEAL, Verb.USE), "care"),
    **dict.fromkeys(REQUESTS, "request"),
    **{verb: verb.value for verb in (*WOUNDS, *DEALINGS - {Verb.EQUIP, Verb.PUT_AWAY}, Verb.CALL)},
}

# Anyone may post these, and they change nothing in the game.
RATIONED = frozenset({Verb.ROLL, Verb.CHECK, Verb.HELP, Verb.STATUS, Verb.OBJECT, Verb.PLAY, *LISTINGS})


def carry_out(author: Author, orders: Iterable[Order], done: list[str]) -> list[str]:
    """Skips what `done` lists from the post's earlier versions, and returns it with the rest added."""
    added = []
    for order in orders:
        line, kind = fold(order.typed), _ONCE_PER_POST.get(order.verb)
        if line in done or (order.verb in RATIONED and not author.may_be_answered(_quoted(order))):
            continue
        if kind in done:
            author.refuse(
                _quoted(order), author.words.say("An edit does not play this again. Write a new post.")
            )
            added.append(line)
        elif _try(author, order):
            added += filter(None, (line, kind))
    return [*done, *dict.fromkeys(added)]


def _try(author: Author, order: Order) -> bool:
    try:
        with author.work.savepoint():
            HANDLERS[order.verb](author, order)
            if order.verb not in RATIONED:
                author.work.schedule_every_round(partial(_announce_deadline, author))
    except NotAllowed as refusal:
        author.refuse(_quoted(order), str(refusal))
        return False
    return True


def _quoted(order: Order) -> str:
    return UNQUOTED if order.secret else order.typed


def _announce_deadline(author: Author, round_: Round) -> None:
    if round_ == author.round:
        author.answer(
            deadline_line(author.words, round_, posting.ooc_thread(author.campaign_thread).thread.forum)
        )
    else:
        author.work.announce_deadline(round_)
