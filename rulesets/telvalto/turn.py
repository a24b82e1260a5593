"""What a fighter has spent so far in their turn (TV-4), and getting within reach."""

from dataclasses import dataclass, field

from rulesets import common_events, movement
from rulesets.orders.model import Order, Ruling
from rulesets.play import Question
from rulesets.telvalto.fighter import Fighter, Scene
from rulesets.telvalto.opportunity import approach


@dataclass
class Turn:
    scene: Scene
    fighter: Fighter
    moved: bool = False
    blows: int = 0
    # Set when drawing, reloading or a target out of reach leaves no time for further blows.
    done_attacking: bool = False
    # Where the blows go that were meant for a fallen target.
    redirected: dict[str | None, str] = field(default_factory=dict)
    _rulings: dict[tuple[Question, str], Ruling | None] = field(default_factory=dict)

    def drop(self, order: Order) -> None:
        if order.typed:
            self.scene.tell(common_events.OrderDropped(self.fighter.person, order.typed))

    def close_in(self, target: Fighter, moves: int = 1) -> bool:
        """Moves first if the target is out of reach and the turn allows. Whether it is then in reach."""
        scene, fighter, rules = self.scene, self.fighter, self.scene.rules
        if (
            fighter.distance_to(target) > rules.reach
            and not self.moved
            and self.blows < rules.attacks_with_move
        ):
            self.moved = True
            approach(scene, fighter, target, rules.move * moves)
        return fighter.standing and movement.reaches(scene, fighter, target, rules.reach)

    def in_place_for(self, order: Order, target: Fighter) -> bool:
        """For a complex action: having to move first leaves no time for it."""
        if not self.close_in(target):
            return False
        if self.moved:
            self.drop(order)
        return not self.moved

    def ruling_on(self, order: Order, question: Question, target: Fighter) -> Ruling | None:
        """Asked once for all of the turn's blows at one target."""
        if (question, target.id) not in self._rulings:
            self._rulings[question, target.id] = self.scene.ruling_on(self.fighter, order, question, target)
        return self._rulings[question, target.id]
