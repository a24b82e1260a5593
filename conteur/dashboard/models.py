import zlib

from django.conf import settings
from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that is being carried out, or has been: the same one, sent again, does nothing more."""

    # Of the user, the page as it was served, and all that the form held.
    digest = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # Empty until it is done.
    led_to = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.digest


class HeldPage(models.Model):
    """A forum's page that a GM has brought, while they look at it. Nothing of it is played until they say."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # The page as a saved file, compressed, and the text that was copied from it. Either may be empty.
    packed = models.BinaryField()
    text = models.TextField(blank=True)
    # It came by the bookmarklet or by sharing, which any site can imitate.
    sent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.token

    @property
    def data(self) -> bytes:
        return zlib.decompress(self.packed)


class SiteOptions(models.Model):
    """The host's choices. There is one row at most."""

    takes_sign_ups = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "site"


class SignUp(models.Model):
    """A request for an account, which cannot log in until the host approves it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sign_up")
    words = models.TextField()
    language = models.CharField(max_length=8)

    def __str__(self) -> str:
        return str(self.user)
