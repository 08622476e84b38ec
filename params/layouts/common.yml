# Layouts: how a file is recognised, and what its columns are called. Every file in this folder is merged into one tree,
# yours on top of ours, so a file of your own can add a layout. Case, spaces and punctuation in headers do not matter.
#
# kinds:
#   <kind>:
#     reader:     the function in pressrow.ingest.kinds that reads it
#     columns:    our names for the columns that any of its layouts may have
#     optional:   true if a build can do without it, so that a file which only resembles it is passed over
#     layouts:
#       <a name, for messages>:
#         needs:       our columns that it must have; "a|b" means either
#         columns:     our name -> its headers, which are tried before our name and the synonyms below
#         marks:       headers that it must have too
#         unless:      words that none of its headers may hold
#         priority:    higher is tried first (default 0); among equals, the one that needs more
#         credit:      whose data it holds, for the page
#         date_order:  how to read dates that could be either
#         timed:       true if midnight is a real time of day in it
#         one_row_a_game:  true if a table that repeats its games is something else, such as an injury report
#         reader:      in place of the kind's
#         json_rows, json_head:  the keys that lead to its rows in JSON, and to what all of them share
# words:          see words.yml

# Our name -> other headers that mean it, in any layout. The first that a file has is used.
synonyms:
  game_id: [gid, game_no, match_id]
  date: [game_date, game_date_est, game_date_time_est, date_utc, game_date_time_utc, game_date_time, date_time,
         match_date, start_date, start_time]
  home: [home_team, home_team_name, home_display_name, team_name_home, home_name, Home/Neutral, home_team_abbr,
         home_team_abbreviation, home_abbreviation, team_abbreviation_home, home_team_tricode, team_home,
         home_team_full_name, home_team_team_name, home_team_id, team_id_home]
  away: [away_team, visitor, visitor_team, away_team_name, visitor_team_name, away_display_name, team_name_away,
         away_name, Visitor/Neutral, visiting_team, road_team, road, away_team_abbr, away_team_abbreviation,
         away_abbreviation, team_abbreviation_away, away_team_tricode, team_away,
         away_team_full_name, visitor_team_full_name, away_team_team_name, away_team_id, visitor_team_id, team_id_away]
