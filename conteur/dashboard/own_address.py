"""A GM's own e-mail address, and the site's own mails to it."""

import logging

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conteur.dashboard.actions import ActionForm, ActionPage, store

logger = logging.getLogger(__name__)


def mail_to(user: User, subject: str, text: str) -> bool:
    """False if the mail server did not take it."""
    try:
        send_mail(subject, text, None, [user.email])
    except OSError as error:
        logger.warning("user %s: no mail could be sent: %s", user.pk, error)
        return False
    return True


def _address_field() -> forms.EmailField:
    return forms.EmailField(
        label=_("My e-mail address"),
        help_text=_("Optional. With it, you can reset a forgotten password yourself."),
        required=False,
        max_length=254,
    )


class NewAccountWithAddress(UserCreationForm[User]):
    email = _address_field()

    class Meta(UserCreationForm.Meta):
        fields = ("username", "email")


class OwnAddress(ActionForm):
    main = for_any_gm = True
    email = _address_field()

    def __init__(self, action_page: ActionPage, user: User) -> None:
        super().__init__(action_page, "address", {"email": user.email})
        self.account = user

    def carry_out(self) -> None:
        store(self.account, {"email": self.cleaned_data["email"]})


def page(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    action_page = ActionPage(request)
    return action_page.show("form", gettext("My e-mail address"), form=OwnAddress(action_page, request.user))
