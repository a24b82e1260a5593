"""The page on which a GM dresses their reports."""

from functools import partial

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from campaign.models import Campaign, OwnSentence
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.reports.look import Look, cautions
from conteur.dashboard.reports.sentences import SentenceForm, remove
from referee.words.samples import sample_sentence
from referee.words.wording import Wording


@csp_update({"frame-src": ["'self'"]})  # type: ignore[arg-type]  # Its hints allow a view no argument.
def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page, words = ActionPage(request), Wording(campaign)
    sentences = [
        (
            each,
            sample_sentence(words, each.sentence),
            SentenceForm(action_page, each),
            action_page.press(
                f"remove-{each.pk}", gettext("Remove"), partial(remove, each), gettext("Deleted.")
            ),
        )
        for each in campaign.own_sentences.all()
    ]
    return action_page.show(
        "reports/page",
        campaign,
        campaign=campaign,
        look=Look(action_page, campaign),
        cautions=cautions(campaign),
        tells_stories=words.tells_stories,
        sentences=sentences,
        new_sentence=SentenceForm(action_page, OwnSentence(campaign=campaign)),
    )
