# Who is on which team, and who is fit to play.
kinds:
  injuries:                       # a row for each player in each version of a team's list for a game
    reader: injuries.read
    columns: []
    optional: true
    layouts:
      an injuries.csv:
        needs: &listing [reported, team, player, status]
        columns: &listed
          game_date: []
          reported: [report_datetime, report_date, reported_at, date]
          team: [team_name, franchise]
          player: [report_player_name, player_name, name]
          status: [current_status]
          reason: [injury]
          whole_list: []

      the league's injury report:
        priority: 1
        needs: *listing
        marks: [report_datetime, report_player_name, report_matchup]
        columns:
          <<: *listed
          game_time: []
          home: [home_team_abbr]
          away: [away_team_abbr]
        credit: "Injury reports: the NBA, collected by SportsDataverse"

  moves:
    reader: moves.read
    columns: [date]
    optional: true
    layouts:
      a moves.csv:
        needs: [date, player, "to_team|from_team"]
        columns:
          player: [player_name, name]
          from_team: [from, old_team]
          to_team: [to, new_team]
          kind: [type]
          league_id: []
        unless: [pts, points]     # "TO" is also turnovers

      the league's player movement:
        priority: 1
        reader: moves.read_feed
        json_rows: [NBA_Player_Movement, rows]
        needs: [date, description, kind, team, league_id]
        columns:
          date: [TRANSACTION_DATE]
          description: [TRANSACTION_DESCRIPTION]
          kind: [Transaction_Type]
          team: [TEAM_ID]
          other_team: [Additional_Sort]
          league_id: [PLAYER_ID]
          slug: [PLAYER_SLUG]
        credit: "Transactions: the NBA"
