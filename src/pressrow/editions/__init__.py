"""Deciding what to build, and sealing it as a draft."""
