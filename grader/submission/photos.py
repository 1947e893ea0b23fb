"""Shrinking a phone's photo, so that a class's results do not hold hundreds of megabytes of them."""

import base64
import io

MAX_KEPT = 600_000  # characters of a data: URI
MAX_SIDE = 1_600  # pixels, which keeps handwriting legible
MAX_PIXELS = 64_000_000


def small_enough(address: str) -> str:
    """The same address, or a smaller JPEG for a large embedded picture. Without Pillow, it stays as it is."""
    if len(address) <= MAX_KEPT or not address.startswith("data:"):
        return address
    try:
        from PIL import Image, ImageOps

        picture = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])), formats=("JPEG", "PNG"))
        picture.draft("RGB", (MAX_SIDE, MAX_SIDE))
        if picture.width * picture.height > MAX_PIXELS:
            return address
        picture.thumbnail((MAX_SIDE, MAX_SIDE))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
        on_paper = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
        on_paper.save(file := io.BytesIO(), "JPEG", quality=80)
    except Exception:  # Pillow raises many kinds for a damaged file, which a browser may still show
        return address
    return min(address, f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}", key=len)
