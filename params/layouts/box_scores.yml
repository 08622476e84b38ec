# Player box scores: a row for each player in each game. Layouts with the same credit share their players' ids.
kinds:
  box_scores:
    reader: box_scores.read
    columns: [game_id, date, player_id, plus_minus]
    optional: true
    layouts:
      a box score:
        # Attempts may share a cell with makes, as in "10-21".
        needs: &counts ["game_id|date", "team|matchup", player, minutes, points, "rebounds|defensive_rebounds", assists,
                        steals, blocks, turnovers, "shots_made|twos_made", threes_made, free_throws_made]
        columns: &headers
          team: [team_abbreviation, team_abbr, team_tricode, tm, franchise]
          matchup: []
          player: [player_name, person_name, name]
          first_name: []
          last_name: [family_name]
          player_id: [person_id]
          minutes: [min, mp]
          points: [pts]
          rebounds: [reb, trb, rebounds_total, total_rebounds]
          offensive_rebounds: [oreb, orb, rebounds_offensive]
          defensive_rebounds: [dreb, drb, rebounds_defensive]
          assists: [ast]
          steals: [stl]
          blocks: [blk]
          turnovers: [tov, to]
          shots: [fga, field_goals_attempted]
          shots_made: [fgm, fg, field_goals_made, fgm-a, fgm-fga]
          twos: [2pa, fg2a, two_pointers_attempted]
          twos_made: [2pm, 2p, fg2m, 2pt, 2fg, two_pointers_made]
          threes: [fg3a, 3pa, three_pointers_attempted, three_point_field_goals_attempted]
          threes_made: [fg3m, 3pm, 3p, 3pt, 3fg, 3pm-a, 3pm-3pa, three_pointers_made, three_point_field_goals_made]
          free_throws: [fta, free_throws_attempted]
          free_throws_made: [ftm, ft, ftm-a, ftm-fta, free_throws_made]
          plus_minus: ["+/-", "+/−", "+-", "±", plus_minus_points]

      a box score with names in two columns:
        needs: &split ["game_id|date", "team|matchup", last_name, minutes, points, "rebounds|defensive_rebounds", assists,
                       steals, blocks, turnovers, "shots_made|twos_made", threes_made, free_throws_made]
        columns: *headers

      an nba_api player log:      # the pinned history is one too
        priority: 1
        needs: *counts
        marks: [player_id, player_name, team_id, fg3m]
        columns: *headers
        credit: "Box scores: the NBA"

      an nba_api box score:       # BoxScoreTraditionalV3
        priority: 1
        needs: *split
        marks: [person_id, team_tricode, player_slug]
        columns: *headers
        credit: "Box scores: the NBA"

      a sportsdataverse box score:
        priority: 1
        needs: *counts
        marks: [athlete_display_name]
        columns:
          <<: *headers
          player: [athlete_display_name]
          player_id: [athlete_id]
        credit: "Box scores: ESPN, collected by SportsDataverse"
