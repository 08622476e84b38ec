from io import BytesIO

import numpy as np
from PIL import Image

from pressrow.rendering import cards


def test_a_smaller_picture_keeps_its_paper_and_the_colour_of_one_small_bar(tmp_path):
    pixels = np.full((600, 900, 3), (255, 253, 248), dtype="uint8")
    # as many greys as lettering has
    pixels[100:400, :768] = np.arange(256, dtype="uint8").repeat(3)[:, None]
    pixels[500:520, 500:510] = (213, 94, 0)
    Image.fromarray(pixels).save(tmp_path / "card.png")

    small = Image.open(BytesIO(cards._smaller(tmp_path / "card.png", "chart"))).convert("RGB")

    assert [small.getpixel(at) for at in ((0, 0), (505, 510))] == [(255, 253, 248), (213, 94, 0)]
