"""Files that the site hands out."""

from django.utils.text import slugify


def attachment(name: str, extension: str, content_type: str) -> dict[str, str]:
    """The headers of a download, named after something that a user wrote."""
    file_name = f"{slugify(name)[:80] or 'conteur'}.{extension}"
    return {"Content-Type": content_type, "Content-Disposition": f'attachment; filename="{file_name}"'}
