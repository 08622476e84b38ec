"""This week's column as the writer has changed it."""
