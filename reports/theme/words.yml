# The few fixed words that the web pages, PDFs, Markdown, email and pictures share.
site_title: The week in the {league}   # unless site.title is set in params
by: By
correction: Correction
earlier_version: The earlier version
simulated: This league is simulated. Its teams, players, referees and results are fiction.
simulated_short: Simulated league
all_columns: All columns
rows_left_out: more rows are not shown.

# Why a story was told or not, in stories.csv.
why_lead: The largest story
why_told: Large enough, and there was room
why_brought_in: You brought it in
why_cut: You cut it
why_never: Its kind is in column.never
why_too_small: Too small
why_enough_of_its_kind: Enough of its kind are told
why_already_told: Its team, player or game is already told
why_no_room: No room
