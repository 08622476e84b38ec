# The words for each code in the ledger, on the page and in `pressrow check`. {which} names a column, team or player.

# Used
read: read
fixture: "read: not yet played"

# Notes on some that were used
home_unknown: "of those read, counted as neutral: the home side is unknown"
impossible_minutes: "of those read, counted as regulation games: impossible minutes"
alternate: of those read, with an alternate official who is not counted
other_side: "read: one side of a game that is counted under another file"
dated_a_day_late: of those read, dated a day after their games
not_three_whistlers: "of those read, left out of the models: fouls not called by three known officials"
no_record: of those read, of players with no earlier box score
no_such_player: "of those read, not used: no earlier box score has {which}; check the spelling"

# Left out
exhibition: "left out: exhibition"
other_league: "left out: other league"
called_off: "left out: postponed, cancelled or forfeited"
rescheduled: "left out: a fixture that a later file has on another day"
undecided: "left out: teams not yet decided"
not_needed: "left out: not needed, as the series was over"
duplicate: "left out: duplicate"
duplicate_a_day_late: "left out: duplicate, dated a day late"
other_version: "left out: another version, graded differently"
contradiction: "left out: its teams contradict its game id"
no_date: "left out: no date, among others that have dates"
undated: "left out: no date, beside data that have dates"
no_game: "left out: its game is not among the results"
unfinished: "left out: play-by-play that lacks part of its game"
other_crew: "left out: none of its officials was in its game’s crew"
unsigned: "left out: no foul names an official whom we can place"
unknown_team: "left out: we know no team {which}; add it to that team’s aliases in params/leagues/"
wrong_team: "left out: {which} did not play in the game with its id"
blank_count: "left out: no figures for {which}"
impossible_line: "left out: more shots made than taken, or points that the shots do not give, for {which}"
listed_twice: "left out: two lines in one game for {which}"
no_minutes: "left out: it has no minutes"
wrong_minutes: "left out: its players’ minutes do not add up to a game"
one_side: "left out: one side is missing"
does_not_add_up: "left out: its players’ points do not add up to the final score"
unchanged: "left out: the same as the team’s last list for that game"
not_submitted: "left out: the team had not yet submitted its list"
after_tip_off: "left out: issued after tip-off"
no_player: "left out: a draft pick, or no player"
unknown_move: "left out: a kind of move that we do not know"
no_crew: "left out of the models: no crew"
short_crew: "left out of the models: a short crew"
disputed_crew: "left out of the models: two different crews listed"
four_officials: "left out of the models: four officials, with no word on who sat out"

# Whole files
unknown_format: "left out: not CSV, TSV, a workbook, Parquet or JSON"
unknown_layout: "left out: no layout that we recognise"
lacks_columns: "left out: it lacks columns that we need"
no_rows: "left out: a header with no rows"
forecasts: "left out: forecasts, not results"
copy: "left out: a copy that `check --csv` made of these files"
