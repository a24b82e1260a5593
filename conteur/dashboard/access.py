"""Which campaigns a user runs, and in which they see the secrets. Whoever hosts the site sees all."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from campaign.models import Campaign, Seat

Visitor = AbstractBaseUser | AnonymousUser


def is_host(user: Visitor) -> bool:
    return bool(user.is_active and getattr(user, "is_superuser", False))


def campaigns_of(user: Visitor) -> QuerySet[Campaign]:
    if is_host(user):
        return Campaign.objects.all()
    return Campaign.objects.filter(pk__in=_seats(user).values("campaign"))


def trusted_campaigns(user: Visitor) -> QuerySet[Campaign]:
    """Those whose secrets they see. A host who also plays can give theirs up, like any co-GM."""
    return campaigns_of(user).exclude(pk__in=_seats(user).filter(sees_secrets=False).values("campaign"))


def sees_secrets(user: Visitor, campaign: Campaign) -> bool:
    return trusted_campaigns(user).filter(pk=campaign.pk).exists()


def author_name(user: Visitor) -> str:
    """How the history, which players read, names them."""
    return str(getattr(user, "first_name", "") or user.get_username())


def _seats(user: Visitor) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user.pk) if user.is_active else Seat.objects.none()
