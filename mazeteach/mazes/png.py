"""Mazes saved as black-and-white pictures, a pixel to a cell."""

import io
import math

from .grid import Grid, Legend, MazeError, check_size

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def read_png(data: bytes) -> Grid:
    import numpy as np
    from PIL import Image

    check_size(int.from_bytes(data[20:24]), int.from_bytes(data[16:20]))  # from the header, before decoding
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as file:
            # Pillow would clip 16-bit greys to white.
            image = Image.fromarray((np.asarray(file) >> 8).astype("uint8")) if file.mode[0] == "I" else file
            paper = Image.new("RGBA", image.size, "white")
            pixels = np.asarray(Image.alpha_composite(paper, image.convert("RGBA")))[..., :3]
    except (OSError, SyntaxError, ValueError) as error:
        raise MazeError(f"This PNG is damaged ({error}). Save it again.") from error

    def where(row: int, col: int) -> str:
        return f"pixel row {row}, column {col}"

    black, white = pixels.max(axis=2) < 64, pixels.min(axis=2) > 191
    if not (black | white).all():
        row, col = divmod(int((black | white).argmin()), black.shape[1])
        raise MazeError(
            f"The colour at {where(row, col)} is neither black nor white. "
            "Use only those two, and give the ends with start= and exit=."
        )
    edges = [np.flatnonzero(np.diff(black, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1)]
    scale = math.gcd(*black.shape, *edges[0], *edges[1])
    if scale > 1 and min(map(len, edges)) > 1:
        raise MazeError(f"This picture seems to use {scale}×{scale} pixels for a cell. Shrink it to one.")
    rows = [["black" if dark else "white" for dark in row] for row in black.tolist()]
    return Grid(rows, where, Legend(wall=["black"], open=["white"]))
