"""Standings, the postseason and their odds."""
