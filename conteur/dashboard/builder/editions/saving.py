"""The one way in which a campaign's game changes."""

from campaign.models import Campaign
from conteur.dashboard.builder.games import own_rules
from referee.unit_of_work import unit_of_work
from rulesets.homebrew import file
from rulesets.homebrew.definition import Definition


def save_game(campaign: Campaign, definition: Definition, author: str) -> None:
    """Makes it the next version. Raises FaultyGame, and then changes nothing."""
    with unit_of_work(campaign):
        former, text = own_rules(campaign), file.written(definition)
        if definition != former.system.definition:
            file.read(text, former.stored_keys)
            campaign.rules = former.model_copy(update={"file": text, "edition": former.edition + 1})
            campaign.save(update_fields=["stored_rules"])
