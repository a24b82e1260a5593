from rulesets.docket import Docket
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order

ATTACK, FLEE, DODGE = Order(Verb.ATTACK, "A"), Order(Verb.FLEE, "A"), Order(Verb.DEFEND, "A")
OTHER, PENALTY = Order(Verb.PASS, "B"), Order(Verb.PENALTY, target="A", number=-2)


def test_a_later_post_replaces_the_fighters_orders_and_goes_last():
    assert list(Docket.of([[ATTACK], [OTHER], [FLEE]]).orders.items()) == [("B", (OTHER,)), ("A", (FLEE,))]


def test_the_same_post_twice_is_one_order_and_keeps_its_place():
    assert list(Docket.of([[ATTACK], [OTHER], [ATTACK]]).orders.values()) == [(ATTACK,), (OTHER,)]


def test_asides_and_stances_erase_nothing():
    docket = Docket.of([[ATTACK], [Order(Verb.STATUS, "A"), DODGE], [PENALTY]])
    assert docket == Docket({"A": (ATTACK,)}, {"A": DODGE}, (PENALTY,))


def test_a_stance_alone_answers_for_the_round():
    assert (Docket.of([[DODGE]]).has_spoken("A"), Docket.of([[DODGE]]).has_spoken("B")) == (True, False)


def test_cancelling_withdraws_only_ones_own_word():
    posts = [[ATTACK, DODGE], [OTHER], [PENALTY]]
    assert Docket.of([*posts, [Order(Verb.CANCEL, "A")]]) == Docket({"B": (OTHER,)}, {}, (PENALTY,))
    assert Docket.of([*posts, [Order(Verb.CANCEL)]]) == Docket.of(posts[:2])
