"""Telling a post's author why some of its lines were not taken."""

from collections.abc import Sequence

from combat.models import Round
from combat.orders import docket_of
from referee.models import ProcessedPost
from referee.orders.author import Author
from referee.orders.dispatch import RATIONED
from referee.orders.moves import is_move
from rulesets.orders.keys import Verb
from rulesets.orders.model import Refusal

MOST_ANSWERED = 5
_OPEN_TO_STRANGERS = (Verb.ROLL, Verb.STATUS, Verb.PLAY)


def answer_refusals(
    author: Author, refusals: Sequence[Refusal], earlier: ProcessedPost, round_: Round | None
) -> None:
    account = author.account
    fresh = [refusal for refusal in refusals if earlier.again or refusal.typed not in earlier.lines]
    if not author.linked and any(refusal.verb not in _OPEN_TO_STRANGERS for refusal in fresh):
        first = [] if account.told else [each for each in fresh if each.verb not in _OPEN_TO_STRANGERS][:1]
        fresh = first + [refusal for refusal in fresh if refusal.verb in _OPEN_TO_STRANGERS]
        account.waiting = account.told = True
        account.save(update_fields=["waiting", "told"])
    # However much they have asked of the bot, a player learns of one failed order in each post.
    vital = next((each for each in fresh if author.linked and each.verb not in RATIONED), None)
    answered = 0
    for refusal in fresh:
        if refusal is vital or (answered < MOST_ANSWERED and author.may_be_answered(refusal.typed)):
            author.refuse(refusal.typed, author.words.voice(refusal.cause))
            answered += 1
    if answered and (more := len(fresh) - answered):
        author.answer(author.words.say("{n} more {n:line was|lines were} not understood.", n=more))
    if answered and round_ and any(not each.verb for each in fresh) and _has_older_verbs(author, round_):
        author.answer(
            author.words.say("The game has changed, but this fight keeps the orders that it began with.")
        )
    fighters = {each.actor for each in fresh if each.actor and is_move(each)}
    if answered and fighters and round_ and not round_.frozen:
        _recall_standing_orders(author, round_, fighters)


def _has_older_verbs(author: Author, round_: Round) -> bool:
    return round_.game.vocabulary.own_verbs != author.campaign.game.vocabulary.own_verbs


def _recall_standing_orders(author: Author, round_: Round, fighters: set[str]) -> None:
    """Only those that the thread has seen: the GM may have given others in the tracker."""
    posted = [order for post in round_.submissions.exclude(source=None) for order in post.orders]
    for key, orders in docket_of(round_).orders.items():
        if key in fighters and all(order in posted for order in orders):
            typed = " / ".join(order.typed for order in orders)
            author.answer(author.words.say("Unless you replace it, “{typed}” will be played.", typed=typed))
