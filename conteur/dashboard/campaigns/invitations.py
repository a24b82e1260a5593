"""How a GM gets an account, or a seat: by a link that the host sends."""

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from campaign.models import Campaign, Invitation, Seat
from conteur.access import is_host
from conteur.chronicle.links import site_origin
from conteur.dashboard.actions import ActionForm, ActionPage, columns_of, store
from conteur.dashboard.hosting import sign_ups
from conteur.dashboard.own_address import NewAccountWithAddress
from conteur.dashboard.resending import Done, once


class Invite(ActionForm):
    label = _("Make an invitation link")
    main = stays = True
    link = ""
    campaign = forms.ModelChoiceField(
        Campaign.objects.all(),
        label=_("Co-GM of"),
        required=False,
        empty_label=_("No campaign: they will start their own"),
    )

    def __init__(self, action_page: ActionPage) -> None:
        super().__init__(action_page, "invite")
        self.fields |= columns_of(Seat, ["sees_secrets"])

    def carry_out(self) -> None:
        origin = site_origin(self.action_page.request)
        self.link = origin + reverse("admin:join", args=[Invitation.issue(**self.cleaned_data)])


def page(request: HttpRequest) -> HttpResponse:
    if not is_host(request.user):
        raise Http404
    action_page = ActionPage(request)
    pending = [
        (each, action_page.press(f"withdraw-{each.pk}", gettext("Withdraw"), each.delete))
        for each in Invitation.valid().select_related("campaign").order_by("pk")
    ]
    return action_page.show(
        "invitations",
        gettext("Invitations"),
        invite=Invite(action_page),
        pending=pending,
        sign_ups=sign_ups.switch(action_page),
        sign_up_link=sign_ups.are_open() and site_origin(request) + reverse("admin:sign_up"),
    )


@never_cache
@once
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.find(token)
    visitor = request.user if isinstance(request.user, User) else None
    accepts = "accept" in request.POST
    typed = None if accepts else request.POST or None
    form: UserCreationForm[User] = (
        NewAccountWithAddress if settings.CONTEUR_SENDS_MAIL else UserCreationForm
    )(typed, label_suffix="")
    adds = bool(invitation and visitor and _adds_something(invitation, visitor))
    if invitation and visitor and accepts and adds and _admit(invitation, visitor):
        messages.success(request, gettext("You have accepted the invitation."))
        return Done(reverse("admin:index"))
    if invitation and form.is_valid() and _admit(invitation, form.save(commit=False)):
        login(request, form.instance, "django.contrib.auth.backends.ModelBackend")
        return Done(reverse("admin:index"))
    context = {
        **admin.site.each_context(request),
        "title": gettext("Welcome to Conteur"),
        "form": invitation and form,
        "invitation": invitation,
        "adds": adds,
    }
    return render(request, "dashboard/join.html", context, status=200 if invitation else 404)


def _adds_something(invitation: Invitation, user: User) -> bool:
    """Otherwise the link is kept for whoever it was meant for."""
    if invitation.makes_a_host and not user.is_superuser:
        return True
    if invitation.campaign is None:
        return False
    seat = invitation.campaign.seats.filter(user=user).first()
    return seat is None or invitation.sees_secrets > seat.sees_secrets


@transaction.atomic
def _admit(invitation: Invitation, user: User) -> bool:
    """False if someone else has just used the link. It takes nothing from an account."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        return False
    user.is_staff, user.is_superuser = True, user.is_superuser or invitation.makes_a_host
    user.save()
    if invitation.campaign:
        trusted = invitation.sees_secrets
        seat, _ = invitation.campaign.seats.get_or_create(user=user, defaults={"sees_secrets": trusted})
        store(seat, {"sees_secrets": seat.sees_secrets or trusted})
    return True
