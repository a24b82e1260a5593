from rulesets.conditions import Condition
from rulesets.ground import Ground
from tests.rulesets.telvalto.cast import camp, eloise, john, orc, troll


def field(*entrants):
    fighters = camp(*entrants).fight.fighters.values()
    return Ground(fighters), *fighters


def test_the_nearest_enemy_is_found_on_either_hand_as_people_move():
    ground, hero, _, near, far = field(john(), eloise(position=1), orc(position=-4), troll(position=5))
    assert ground.nearest_enemy(hero) is near
    ground.move(hero, 1)
    assert ground.nearest_enemy(hero) is far


def test_the_fallen_are_neither_targets_nor_a_side():
    ground, hero, _ = field(john(), orc(conditions=(Condition.DEAD,)))
    assert (ground.nearest_enemy(hero), ground.weakest_enemy(hero)) == (None, None)
    assert ground.sides_standing() == ["heroes"]


def test_the_weakest_enemy_is_kept_until_it_falls():
    ground, hero, strong, weak = field(john(), orc(), troll(hp=3))
    assert ground.weakest_enemy(hero) is weak
    weak.gain(Condition.DEFEATED)
    assert ground.weakest_enemy(hero) is strong
