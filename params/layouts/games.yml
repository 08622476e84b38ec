# See common.yml.
synonyms:
  home_score: [home_points, home_pts, pts_home, points_home, score_home, home_team_score]
  away_score: [away_points, away_pts, pts_away, points_away, score_away, away_team_score, visitor_score,
               visitor_points, visitor_pts, visitor_team_score, road_score]
  home_city: [home_team_city, home_team_team_city]
  away_city: [away_team_city, away_team_team_city, visitor_team_city]
  result: [score, final_score]
  overtimes: [OT, nOT, overtime]
  neutral: [neutral_site, is_neutral, neutral_venue, neutral_court]
  site: [location, game_location]
  status: [game_status_text, game_status, status_type_name, match_status]
  completed: [status_type_completed, is_final, finished]
  notes: [note, notes_headline, remarks]
  phase: [season_type, game_type]     # a stage in a feed's words; one that we do not know is ignored

kinds:
  games:
    reader: games.read
    columns: [date, home, away, home_score, away_score, result, home_city, away_city, game_id, season, stage, phase,
              overtimes, neutral, site, status, completed, notes, referee_1, referee_2, referee_3, referee_4, alternate]
    layouts:
      a games.csv:
        priority: -1
        needs: [date, home, away, home_score, away_score]
        unless: &running_scores [scoring_play]     # ESPN's play-by-play

      a sportsdataverse schedule:
        priority: -1
        needs: [espn_id, date, home, away, home_score, away_score]
        marks: [season_type, status_type_completed]
        columns:
          espn_id: [id, game_id]
          home: [home_display_name, home_abbreviation]
          away: [away_display_name, away_abbreviation]
          periods: [status_period]
          regulation_periods: [format_regulation_periods]
          event: [type_abbreviation]
        timed: true
        credit: "Schedule and results: ESPN, collected by SportsDataverse"

      an nba_api game log:
        priority: -1
        reader: game_logs.read
        needs: [game_id, date, team, matchup, points]
        unless: [player]
        columns: {team: [TEAM_ABBREVIATION], matchup: [MATCHUP], points: [PTS], minutes: [MIN], outcome: [WL]}
        credit: "Game logs: the NBA"

      a Basketball-Reference schedule:
        priority: -1
        needs: [date, away, home, first_points, second_points]
        columns:
          first_points: [PTS, G]
          second_points: [PTS, PTS.1, G, G.1]
          # The overtime column has no name, and nor has the box-score link beside it.
          unnamed_1: [unnamed]
          unnamed_2: [unnamed]
          unnamed_3: [unnamed]
        credit: "Schedule and results: Basketball-Reference"

      Kaggle's Games.csv:     # it goes back to names that the league's file does not list, so its ids are used
        priority: -1
        needs: [date, home, away, home_score, away_score]
        marks: [hometeamCity, hometeamId, awayteamId]
        columns: {home: [hometeamId], away: [awayteamId]}

      a table of teams A and B:     # the EuroLeague's, in which A is at home
        priority: -1
        needs: [date, home, away, home_score, away_score]
        marks: [team_a, team_b, referee_1]
        columns: {home: [team_a], away: [team_b], home_score: [score_a], away_score: [score_b]}

      the team article's table:
        priority: -1
        reader: games.read_winner_first
        needs: [home, away, home_score, away_score]
        marks: [team1_name, team2_name]
        columns:
          home: [team1_name]
          away: [team2_name]
          home_score: [team1_score]
          away_score: [team2_score]
          game_length: []
        credit: "Results: as tabulated for the article on the Poisson model"

      a table with each result in one column:     # as fixturedownload.com gives it; the first score is the first team's
        priority: -3
        needs: [date, home, away, result]
        unless: *running_scores

      a list of fixtures:
        priority: -5
        needs: [date, home, away]
        unless: [score, pts, points, goals, result, winner, official, referee, player, person, athlete, injur]
        one_row_a_game: true

  game_ids:
    reader: games.read_ids
    optional: true
    columns: [date]
    layouts:
      sportsdataverse's crosswalk:
        priority: 3
        needs: [espn_id, game_id]
        marks: [espn_game_id, nba_game_id, match_method]
        columns: {espn_id: [espn_game_id], game_id: [nba_game_id]}

  outside:      # among the data these are passed over
    reader: outside.read
    optional: true
    columns: [date, home, away, model, home_pred, away_pred, margin, total, home_win_prob,
              market_home_pred, market_away_pred, market_margin, market_total, market_home_win_prob,
              fivethirtyeight_home_pred, fivethirtyeight_away_pred, fivethirtyeight_margin, fivethirtyeight_total,
              fivethirtyeight_home_win_prob]
    layouts:
      a backtest:
        needs: [date, home, away, model, home_pred|home_win_prob]
        marks: [model]
      a file of forecasts:
        priority: -4
        needs: [date, home, away, "home_win_prob|home_pred|margin|market_home_win_prob|market_home_pred|market_margin|\
                fivethirtyeight_home_win_prob|fivethirtyeight_home_pred|fivethirtyeight_margin"]
