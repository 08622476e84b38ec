"""Canonical tables, a league's rules and the as-of cut. Knows no files."""
