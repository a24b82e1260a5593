"""The login form."""

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from conteur.access import user_named
from conteur.dashboard.hosting import sign_ups


class Login(AdminAuthenticationForm):
    def clean_username(self) -> str:
        """As it is stored, so that failures count against one name, however it was typed."""
        typed: str = self.cleaned_data["username"]
        user = user_named(typed)
        return user.username if user else typed

    def get_invalid_login_error(self) -> ValidationError:
        asked = sign_ups.waiting().filter(user__username=self.cleaned_data["username"]).first()
        if asked and asked.user.check_password(self.cleaned_data["password"]):
            return ValidationError(gettext("Your request still waits for the host's approval."))
        return super().get_invalid_login_error()
