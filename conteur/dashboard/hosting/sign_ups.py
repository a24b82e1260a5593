"""Where the host allows it, anyone may ask for an account."""

from functools import partial

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from conteur.access import user_named
from conteur.chronicle.links import site_origin
from conteur.dashboard.actions import ActionForm, ActionPage, store, text_box
from conteur.dashboard.models import SignUp, SiteOptions
from conteur.dashboard.own_address import NewAccountWithAddress, mail_to
from conteur.dashboard.resending import Done, once

MOST_WAITING, MOST_IN_AN_HOUR_FROM_AN_ADDRESS = 100, 3


def are_open() -> bool:
    return SiteOptions.objects.filter(takes_sign_ups=True).exists()


def waiting() -> QuerySet[SignUp]:
    """Not one that the host has let in from the list of accounts."""
    return SignUp.objects.filter(user__is_active=False, user__last_login=None).select_related("user")


def switch(action_page: ActionPage) -> ActionForm:
    opens = not are_open()
    label = gettext("Let anyone ask for an account") if opens else gettext("Take no more requests")
    save = partial(SiteOptions.objects.update_or_create, pk=1, defaults={"takes_sign_ups": opens})
    return action_page.press(f"sign-ups-{opens}", label, save, ActionForm.done)


class Request(NewAccountWithAddress):
    words = text_box(_("Who are you, and on which forum do you play?"), max_length=1000)

    def clean_username(self) -> str:
        """Django's own check knows the case of no accented letter on SQLite."""
        name = self.cleaned_data["username"]
        if user_named(name):
            raise forms.ValidationError(gettext("This user name is taken."))
        return str(name)


@never_cache
@once
def ask(request: HttpRequest) -> HttpResponse:
    if not are_open():
        raise Http404
    form, key = Request(request.POST or None, label_suffix=""), f"sign-ups-{request.META.get('REMOTE_ADDR')}"
    if not settings.CONTEUR_SENDS_MAIL:
        form.fields["email"].help_text = gettext("Optional. It lets the host answer you.")
    if form.is_valid():
        if waiting().count() >= MOST_WAITING or cache.get(key, 0) >= MOST_IN_AN_HOUR_FROM_AN_ADDRESS:
            form.add_error(None, gettext("Too many requests have come. Try again later."))
        else:
            cache.set(key, cache.get(key, 0) + 1, 3600)
            _keep(form)
            messages.success(
                request, gettext("Your request is made. You can log in once the host approves it.")
            )
            return Done(reverse("admin:login"))
    context = {**admin.site.each_context(request), "title": gettext("Ask for an account"), "form": form}
    return render(request, "dashboard/hosting/sign_up.html", context)


@transaction.atomic
def _keep(form: Request) -> None:
    form.instance.is_active, form.instance.is_staff = False, True
    language = translation.get_language() or settings.LANGUAGE_CODE
    SignUp.objects.create(user=form.save(), words=form.cleaned_data["words"], language=language)


def approve(request: HttpRequest, sign_up: SignUp) -> None:
    user = sign_up.user
    with transaction.atomic():
        store(user, {"is_active": True})
        sign_up.delete()
    if settings.CONTEUR_SENDS_MAIL and user.email and _mail_a_welcome(request, user, sign_up.language):
        told = gettext("%(name)s can log in, and has been sent an e-mail.")
    else:
        told = gettext("%(name)s can log in. No e-mail was sent: tell them yourself.")
    messages.success(request, told % {"name": user.username})


def refuse(sign_up: SignUp) -> None:
    User.objects.filter(pk__in=waiting().filter(pk=sign_up.pk).values("user")).delete()


def _mail_a_welcome(request: HttpRequest, user: User, language: str) -> bool:
    values = {"name": user.username, "link": site_origin(request) + reverse("admin:index")}
    with translation.override(language):
        text = gettext("You can log in as “%(name)s”: %(link)s") % values
        return mail_to(user, gettext("Your Conteur account is open"), text)
