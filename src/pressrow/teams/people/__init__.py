"""What players did: their best nights, runs and form, and the awards."""
