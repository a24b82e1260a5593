"""A GM may name any skill, so one that looks like a slip is kept, with a warning."""

from collections.abc import Iterable

from django.contrib import messages
from django.utils.translation import gettext

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from rulesets.text.spelling import fold, is_a_slip_for


def warn_of_slips(action_page: ActionPage, campaign: Campaign, typed: Iterable[str]) -> None:
    """Each text names a skill, or several with commas."""
    known = {fold(word): word for words in campaign.game.vocabulary.skills.values() for word in words}
    for name in dict.fromkeys(each.strip() for text in typed for each in text.split(",")):
        near = [word for word in known.values() if is_a_slip_for(name, word)]
        if near and fold(name) not in known:
            said = gettext("“%(typed)s” is kept as a skill of your own. Did you mean “%(skill)s”?")
            messages.warning(action_page.request, said % {"typed": name, "skill": near[0]})
