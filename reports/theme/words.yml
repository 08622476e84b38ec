# The few fixed words that the web pages, PDFs, Markdown, email and pictures share.
site_title: The week in the {league}   # unless site.title is set in params
by: By
correction: Correction
earlier_version: The earlier version
simulated: This league is simulated. Its teams, players, referees and results are fiction.
simulated_short: Simulated league
rows_left_out: more rows are not shown.
