"""An edition's view of the teams, and what changed in its week."""
