# What pressrow takes from which report. Change these if you rename one.
order: [teams, referees]    # on the front page and in the archive; other reports follow by name
forecasts: teams            # its tables make the forecast record and the teams' pages, and its charts.py serves Python
officials: referees         # the same for the referees' pages and charts; it also words the crew card
