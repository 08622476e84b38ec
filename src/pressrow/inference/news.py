"""One scale for every kind of story, so that the largest can lead. docs/column.md gives examples."""

import math

MOST_SURPRISE = 8.0  # past 1 in 256, a model's word for how rare a thing is counts for little


def story_size(*, chance: float = 1.0, stakes: float = 0.0) -> float:
    """Surprise plus stakes. Each halving of the `chance` that the fact had beforehand adds one.

    One unit of `stakes` is five points of a team's playoff chance, two of its title chance, or half a
    point a game of its rating.
    """
    return -math.log2(max(chance, 2**-MOST_SURPRISE)) + stakes
