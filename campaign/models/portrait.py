from django.db import models

from campaign.models.character import Character


class Portrait(models.Model):
    """In the database, so that backups and a campaign's file hold it."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="portrait")
    # A small JPEG that `campaign.portraits` made, in base 64.
    jpeg = models.TextField(max_length=400_000)

    def __str__(self) -> str:
        return str(self.character)

    @property
    def address(self) -> str:
        """It stands in the page itself, and so in an archive too."""
        return f"data:image/jpeg;base64,{self.jpeg}"
