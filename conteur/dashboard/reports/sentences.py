"""The GM's own sentences."""

from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.models import OwnSentence
from conteur.dashboard.actions import ActionPage, RowForm
from referee.unit_of_work import unit_of_work
from rulesets.phrases import Mistake


class SentenceForm(RowForm):
    columns = ("outcome", "text", "weapon")

    def __init__(self, action_page: ActionPage, sentence: OwnSentence) -> None:
        super().__init__(action_page, f"sentence-{sentence.pk or 'new'}", sentence)
        self.sentence = sentence
        self.label = gettext("Save") if sentence.pk else gettext("Add this sentence")

    def carry_out(self) -> None:
        campaign = self.sentence.campaign
        typed = OwnSentence(pk=self.sentence.pk, campaign=campaign, **self.cleaned_data)
        try:
            typed.sentence.check()
        except Mistake as mistake:
            raise NotAllowed(campaign.voice(self.action_page.language)(mistake.phrase)) from None
        with unit_of_work(campaign):
            others = campaign.own_sentences.exclude(pk=typed.pk or 0)
            if others.filter(**self.cleaned_data).exists():
                raise NotAllowed(gettext("You already have this sentence."))
            if others.count() >= OwnSentence.MOST:
                raise NotAllowed(
                    gettext("A campaign has %(limit)d sentences at most.") % {"limit": OwnSentence.MOST}
                )
            typed.save()


def remove(sentence: OwnSentence) -> None:
    with unit_of_work(sentence.campaign):
        sentence.delete()
