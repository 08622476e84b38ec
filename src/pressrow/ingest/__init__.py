"""From the files that people have, and from downloads, to canonical tables."""
