"""A GM's own e-mail address, to which a forgotten password's link goes."""

from django import forms
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conteur.dashboard.actions import ActionForm, ActionPage, store


def address_field() -> forms.EmailField:
    return forms.EmailField(
        label=_("My e-mail address"),
        help_text=_("Optional. With it, you can reset a forgotten password yourself."),
        required=False,
        max_length=254,
    )


class OwnAddress(ActionForm):
    main = for_any_gm = True
    email = address_field()

    def __init__(self, action_page: ActionPage, user: User) -> None:
        super().__init__(action_page, "address", {"email": user.email})
        self.account = user

    def carry_out(self) -> None:
        store(self.account, {"email": self.cleaned_data["email"]})


def page(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    action_page = ActionPage(request)
    return action_page.show("form", gettext("My e-mail address"), form=OwnAddress(action_page, request.user))
