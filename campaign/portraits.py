"""From an uploaded picture to a small JPEG of our own making, with none of the file's metadata."""

import base64
import io
import warnings

from django.utils.translation import gettext

from campaign.errors import NotAllowed

MAX_BYTES = 10_000_000
MAX_PIXELS = 50_000_000
LARGEST = (320, 400)
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def encoded(content: bytes) -> str:
    """Raises NotAllowed."""
    from PIL import Image, ImageOps

    if len(content) > MAX_BYTES:
        raise NotAllowed(
            gettext("This file is too large: the limit is %(limit)d MB.") % {"limit": MAX_BYTES // 10**6}
        )
    too_large = gettext("This picture is too large: the limit is %(limit)d million pixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=_FORMATS) as picture,
        ):
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture.thumbnail((2 * max(LARGEST),) * 2)
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise NotAllowed(too_large % {"limit": MAX_PIXELS // 10**6}) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise NotAllowed(
            gettext("This is not a picture that can be read. Use JPEG, PNG, WebP or GIF.")
        ) from None
    upright.thumbnail(LARGEST)
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    flat.save(jpeg := io.BytesIO(), "JPEG", quality=82, optimize=True)
    return base64.b64encode(jpeg.getvalue()).decode()
