"""A GM who has forgotten their password gets a link by e-mail."""

from typing import Any

from axes.utils import reset
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from conteur.access import user_named
from conteur.chronicle.links import site_origin
from conteur.dashboard.own_address import mail_to

# Anyone can ask, so nobody's mailbox can be flooded.
SECONDS_BETWEEN_MAILS = 600


class Forgotten(forms.Form):
    who = forms.CharField(
        label=_("Your user name, or your e-mail address"),
        max_length=254,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )

    def accounts(self) -> list[User]:
        typed = self.cleaned_data["who"]
        named = user_named(typed)
        found = [named] if named else User.objects.filter(email__iexact=typed)
        return [user for user in found if user.is_active and user.email]


@never_cache
def ask(request: HttpRequest) -> HttpResponse:
    form, asked = Forgotten(request.POST or None, label_suffix=""), "asked" in request.GET
    if settings.CONTEUR_SENDS_MAIL and form.is_valid():
        mailed = [_mail_a_link(request, user) for user in form.accounts()]
        if all(mailed):
            return redirect(f"{request.path}?asked")
        asked = False
        form.add_error(
            None, gettext("The site could not send its mail. Try later, or tell whoever hosts it.")
        )
    context = {"title": gettext("Forgotten password"), "form": form, "asked": asked}
    return render(request, "registration/forgotten_password.html", admin.site.each_context(request) | context)


def _mail_a_link(request: HttpRequest, user: User) -> bool:
    """False if the mail server did not take it."""
    key = f"password-reset-{user.pk}"
    if not cache.add(key, True, SECONDS_BETWEEN_MAILS):
        return True
    arguments = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    text = gettext(
        "To choose a new password for your account “%(name)s”, open this link within an hour:\n\n"
        "%(link)s\n\n"
        "If you did not ask for it, do nothing: your password stays as it is."
    ) % {
        "name": user.username,
        "link": site_origin(request) + reverse("admin:reset_password", args=arguments),
    }
    if not mail_to(user, gettext("Your Conteur password"), text):
        cache.delete(key)
        return False
    return True


class Reset(PasswordResetConfirmView):
    template_name = "registration/reset_password.html"
    title = _("New password")
    success_url = reverse_lazy("admin:index")
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"label_suffix": ""}

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        return admin.site.each_context(self.request) | super().get_context_data(**more)

    def form_valid(self, form: Any) -> HttpResponse:
        reset(username=form.user.username)
        messages.success(self.request, gettext("Your new password is saved."))
        return super().form_valid(form)
