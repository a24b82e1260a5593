"""`!donne`, `!paie`, `!achète`, `!équipe` and the loot. Each raises Mistake, and then nothing has changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rulesets.common_events import NameGuessed
from rulesets.conditions import Condition
from rulesets.downtime import events, inventory
from rulesets.downtime.lots import Lot, money, names_coins, names_money
from rulesets.downtime.records import Belonging, ListedItem, Lists
from rulesets.fight import F, Fight, R
from rulesets.orders.model import Order
from rulesets.orders.refusals import offering
from rulesets.phrases import Mistake, Phrase
from rulesets.play import Play
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import HouseRules, Sheet
from rulesets.text.plurals import same_name

# What changes hands: as it is told, and the items themselves.
Parcel = tuple[Lot, Sequence[Belonging]]


def give(play: Play[F, R], order: Order, lists: Lists) -> None:
    """Each of those named gets as many. With no actor, the GM gives from nothing."""
    giver = play.fighters.get(order.actor or "")
    for taker in (play.fighters[key] for key in order.targets):
        parcels = [
            _taken_from(play, giver, lot, lists) if giver else made(play, lot, lists, taker)
            for lot in order.lots
        ]
        lots = tuple(receive(play, taker, parcel) for parcel in parcels)
        play.tell(events.ItemsMoved(giver.person if giver else None, taker.person, lots, order.text))
    for lot in order.lots if not giver else ():
        is_listed = inventory.meant(lot.name, [each.name for each in lists.items], exactly=True)
        if names_coins(lot.name) and not (is_listed or _is_money(lot, lists, ())):
            play.tell(events.CoinsKeptApart(lot.name, lists.currency))


def furnished(game: AnyRuleset, rules: HouseRules, lists: Lists, sheet: Sheet, lots: Iterable[Lot]) -> Sheet:
    """A new sheet, or a creature's, with these from nothing."""
    for lot in lots:
        if _is_money(lot, lists, [each.name for each in lists.items]):
            inventory.require_countable(left := sheet.money_left + lot.count)
            sheet = sheet.model_copy(update={"money_left": left})
        else:
            item = inventory.described(game, rules, lists, lot.name)
            sheet = inventory.with_added(sheet, item.model_copy(update={"count": lot.count}))
    return sheet


def part_with(play: Play[F, R], order: Order, lists: Lists) -> None:
    """A player pays or drops something, or the GM takes it."""
    for owner in (play.fighters[key] for key in order.targets or [order.actor or ""]):
        lots = tuple(_taken_from(play, owner, lot, lists)[0] for lot in order.lots)
        play.tell(events.ItemsMoved(owner.person, None, lots, order.text))


def buy(play: Play[F, R], order: Order, lists: Lists) -> None:
    buyer, lots, price = play.fighters[order.actor or ""], [], 0
    wares = {each.name: each for each in for_sale(lists)}
    for lot in order.lots:
        if not (name := inventory.meant(lot.name, wares)):
            cause = Phrase("“{name}” is not for sale.", name=lot.name) if wares else nothing_for_sale()
            raise offering(cause, list(wares))
        price += lot.count * (wares[name].price or 0)
        lots.append(receive(play, buyer, made(play, _named(lot, name), lists, buyer)))
    bill, purse = money(price, lists.currency), buyer.sheet.money_left
    if price > purse and buyer.person.hidden:
        raise Mistake(Phrase("{who} does not have that.", who=buyer.person))
    if price > purse:
        values = {"who": buyer.person, "price": bill.words(), "purse": purse}
        raise Mistake(Phrase("That comes to {price}, and {who} has {purse}.", **values))
    _pay(buyer, price)
    play.tell(events.ItemsBought(buyer.person, tuple(lots), bill, buyer.sheet.money_left))


def for_sale(lists: Lists) -> list[ListedItem]:
    return [each for each in lists.items if each.price is not None]


def nothing_for_sale() -> Phrase:
    return Phrase("The GM has put nothing up for sale.")


def equip(play: Play[F, R], order: Order, lists: Lists) -> None:
    owner = play.fighters[order.actor or ""]
    for name in (_owned(play, owner, lot.name) for lot in order.lots):
        item = next((each for each in inventory.carried(owner.sheet) if each.name == name), None)
        if item and not inventory.can_be_equipped(item):
            cause = Phrase("“{name}” is neither a weapon, a protection nor a bonus.", name=name)
            raise Mistake(cause)
        play.rewrite(owner, inventory.equipped(play.game, play.rules, play.game.sheet_of(owner), name))
        play.tell(events.ItemEquipped(owner.person, name))


def put_away(play: Play[F, R], order: Order, lists: Lists) -> None:
    owner = play.fighters[order.actor or ""]
    for name in (_owned(play, owner, lot.name) for lot in order.lots):
        before = play.game.sheet_of(owner)
        if (sheet := inventory.put_away(play.game, play.rules, before, name)) == before:
            raise Mistake(Phrase("“{name}” is not equipped.", name=name))
        play.rewrite(owner, sheet)
        play.tell(events.ItemPutAway(owner.person, name))


def fallen_in(fight: Fight[F, R]) -> list[str]:
    """The non-player characters whom a fight leaves at the winners' mercy."""
    beaten = (each for each in fight.fighters.values() if not each.standing and not each.has(Condition.FLED))
    players = {each.side for each in fight.fighters.values() if not each.npc}
    return [each.id for each in beaten if each.npc and each.side not in players]


def loot_of(fallen: Sequence[F], lists: Lists) -> list[Lot]:
    found: dict[str, int] = {}
    for name, count in (pair for each in fallen for pair in inventory.counts(each.sheet).items()):
        known = inventory.meant(name, found, exactly=True) or name
        found[known] = found.get(known, 0) + count
    coins = sum(each.sheet.money_left for each in fallen)
    return [*(Lot(*pair) for pair in found.items()), *[money(coins, lists.currency)] * bool(coins)]


def hand_out(play: Play[F, R], order: Order, lists: Lists, fallen: Sequence[F]) -> None:
    """With no lots, all that is left. Those named share each lot evenly, the first getting the odd ones."""
    loot, takers = loot_of(fallen, lists), [play.fighters[key] for key in order.targets]
    if not loot:
        raise Mistake(no_loot())
    shares: dict[F, list[Lot]] = {taker: [] for taker in takers}
    turn = 0
    for lot in [_from_the_loot(each, loot, lists) for each in order.lots] or loot:
        each, odd = divmod(lot.count, len(takers))
        for rank, taker in enumerate(takers[turn:] + takers[:turn]):
            if share := each + (rank < odd):
                for parcel in _looted(play, fallen, replace(lot, count=share), lists):
                    receive(play, taker, parcel)
                shares[taker].append(replace(lot, count=share))
        turn = (turn + odd) % len(takers)
    play.events += [events.LootHandedOut(who.person, tuple(lots)) for who, lots in shares.items() if lots]


def no_loot() -> Phrase:
    return Phrase("There is no loot to hand out.")


def _from_the_loot(asked: Lot, loot: Sequence[Lot], lists: Lists) -> Lot:
    items = {each.name: each for each in loot if not each.is_money}
    if _is_money(asked, lists, list(items)):
        found = next((each for each in loot if each.is_money), None)
    else:
        found = items.get(inventory.meant(asked.name, items) or "")
    if not found or found.count < asked.count:
        raise Mistake(Phrase("The loot is only {lots}.", lots=[each.words() for each in loot]))
    return replace(found, count=asked.count) if found.is_money else _named(asked, found.name)


def _looted(play: Play[F, R], fallen: Sequence[F], lot: Lot, lists: Lists) -> Iterator[Parcel]:
    wanted = lot.count
    for owner in fallen:
        held = (each.count for each in inventory.carried(owner.sheet) if same_name(each.name, lot.name))
        if number := min(wanted, owner.sheet.money_left if lot.is_money else sum(held)):
            wanted -= number
            yield _taken_from(play, owner, replace(lot, count=number), lists)
    if wanted:
        raise Mistake(Phrase("The loot does not hold that much."))


def made(play: Play[F, R], lot: Lot, lists: Lists, taker: F) -> Parcel:
    """From nothing. A name that is only near a known one is another item."""
    owned = {each.name: each for each in taker.sheet.belongings}
    listed = [each.name for each in lists.items]
    if _is_money(lot, lists, [*listed, *owned]):
        return money(lot.count, lists.currency), ()
    name = inventory.meant(lot.name, [*listed, *owned], exactly=True) or lot.name
    item = inventory.described(play.game, play.rules, lists, name)
    if name in owned and name not in listed and not item.gear_list:
        item = owned[name].model_copy(update={"equipped": False, "doses_used": 0})
    return _named(lot, item.name), [item.model_copy(update={"count": lot.count})]


def receive(play: Play[F, R], taker: F, parcel: Parcel) -> Lot:
    lot, items = parcel
    if lot.is_money:
        _pay(taker, -lot.count)
    for item in items:
        taker.sheet = inventory.with_added(taker.sheet, item)
    return lot


def _taken_from(play: Play[F, R], owner: F, lot: Lot, lists: Lists) -> Parcel:
    game, rules, sheet = play.game, play.rules, play.game.sheet_of(owner)
    if _is_money(lot, lists, inventory.owned(game, rules, sheet)):
        _require(owner, money(sheet.money_left, lists.currency), lot.count)
        _pay(owner, lot.count)
        return money(lot.count, lists.currency), ()
    name = _owned(play, owner, lot.name)
    _require(owner, Lot(name, inventory.count_of(game, rules, sheet, name)), lot.count)
    sheet, items = inventory.taken(game, rules, sheet, name, lot.count)
    play.rewrite(owner, sheet)
    return _named(lot, name), items


def _require(owner: F, held: Lot, wanted: int) -> None:
    if held.count >= wanted:
        return
    if owner.person.hidden:
        raise Mistake(Phrase("{who} does not have that.", who=owner.person))
    if not held.count:
        raise Mistake(Phrase("{who} has no money.", who=owner.person))
    raise Mistake(Phrase("{who} has only {lot}.", who=owner.person, lot=held.words()))


def _owned(play: Play[F, R], owner: F, typed: str) -> str:
    names, hidden = inventory.owned(play.game, play.rules, owner.sheet), owner.person.hidden
    if not (name := inventory.meant(typed, names, exactly=hidden)):
        cause = Phrase("{who} has no “{name}”.", who=owner.person, name=typed)
        raise offering(cause, () if hidden else list(dict.fromkeys(names)))
    if not same_name(typed, name):
        play.tell(NameGuessed(typed, name))
    return name


def _is_money(lot: Lot, lists: Lists, items: Sequence[str]) -> bool:
    is_an_item = inventory.meant(lot.name, items, exactly=True)
    return lot.is_money or (names_money(lot.name, lists.currency) and not is_an_item)


def _named(lot: Lot, name: str) -> Lot:
    return replace(lot, name=name, plural=lot.plural if same_name(lot.plural, name) else "")


def _pay(owner: F, sum_: int) -> None:
    inventory.require_countable(left := owner.sheet.money_left - sum_)
    owner.sheet = owner.sheet.model_copy(update={"money_left": left})
