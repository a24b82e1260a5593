"""Files that the site hands out."""

from django.http import HttpResponse
from django.utils.text import slugify

from campaign.models import GameVersion


def attachment(name: str, extension: str, content_type: str) -> dict[str, str]:
    """The headers of a download, named after something that a user wrote."""
    file_name = f"{slugify(name)[:80] or 'conteur'}.{extension}"
    return {"Content-Type": content_type, "Content-Disposition": f'attachment; filename="{file_name}"'}


def game_download(name: str, version: GameVersion) -> HttpResponse:
    headers = attachment(f"{name[:70]} v{version.number}", "toml", "application/toml; charset=utf-8")
    return HttpResponse(version.file, headers=headers)
