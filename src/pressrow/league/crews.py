"""A crew is three referees."""

REFEREES = ["referee_1", "referee_2", "referee_3"]
