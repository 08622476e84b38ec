"""Fouls called, from play-by-play."""
