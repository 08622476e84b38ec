"""A fictional league, simulated from a seed, whose truth is known."""
