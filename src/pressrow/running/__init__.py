"""Laying out a notebook's inputs, and running it with papermill."""
