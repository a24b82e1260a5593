"""The site's accounts, for its host. A new one comes by invitation, or by signing up."""

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as _auth_admin  # noqa: F401 (it registers what is unregistered below)
from django.contrib.auth.models import Group, User
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from conteur.access import is_host
from conteur.dashboard.actions import ActionForm, ActionPage, store
from conteur.dashboard.scoped_admin import ScopedAdmin

# A seat in a campaign is the only permission.
admin.site.unregister([User, Group])


class AccountForm(ActionForm):
    main = True
    password = forms.CharField(
        label=_("New password"),
        help_text=_("Leave empty to keep the present one."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[validate_password],
        required=False,
        strip=False,
    )
    is_active = forms.BooleanField(label=_("May log in"), required=False)
    is_superuser = forms.BooleanField(
        label=_("Hosts the site"),
        help_text=_("A host sees every campaign, and sends invitations."),
        required=False,
    )

    def __init__(self, action_page: ActionPage, user: User) -> None:
        super().__init__(
            action_page, "user", {"is_active": user.is_active, "is_superuser": user.is_superuser}
        )
        self.account = user

    def carry_out(self) -> None:
        user, chosen = self.account, self.cleaned_data
        if user == self.action_page.user and not (chosen["is_active"] and chosen["is_superuser"]):
            raise NotAllowed(gettext("You cannot lock yourself out. Another host can do it."))
        if chosen["password"]:
            user.set_password(chosen["password"])
        store(
            user,
            {
                "password": user.password,
                "is_active": chosen["is_active"],
                "is_superuser": chosen["is_superuser"],
            },
        )


def _page(request: HttpRequest, user: User) -> HttpResponse:
    action_page = ActionPage(request)
    return action_page.show("form", user, form=AccountForm(action_page, user))


@admin.register(User)
class UserAdmin(ScopedAdmin[User]):
    page = _page
    list_display = ["username", "last_login", "is_active"]
    ordering = ["username__alphabetical"]
    search_fields = ["username"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return is_host(request.user)
