# See common.yml.
synonyms:
  referee_1: [official_1, ref_1, crew_chief]
  referee_2: [official_2, ref_2]
  referee_3: [official_3, ref_3]
  referee_4: [official_4, ref_4]
  id_1: [official1_code, official_id_1]
  id_2: [official2_code, official_id_2]
  id_3: [official3_code, official_id_3]

kinds:
  reports:
    reader: reviews.read
    columns: [minutes, bad_calls, date, game_id, season, home, away, referee_1, referee_2, referee_3, referee_4,
              alternate]
    layouts:
      a reports.csv:
        needs: [minutes, bad_calls, referee_1, referee_2, referee_3]

  calls:
    reader: calls.read
    columns: [game_id, date, home, away, referee_1, referee_2, referee_3, referee_4, alternate, id_1, id_2, id_3]
    layouts:
      a file of Last Two Minute calls:
        needs: [period, decision, call_type]
        columns:
          period: [PeriodName]
          decision: [CallRatingName, review_decision]
          call_type: [CallType]
          clock: [PCTime, time]
          committing: [CP, committing_player]
          disadvantaged: [DP, disadvantaged_player]
          comment: [Comment, comments]
          game_id: [gid]
          scraped: [scrape_time]
          document: [file]
        json_rows: [l2m]
        json_head: game
        credit: "Last Two Minute reports: the NBA"

  crews:
    reader: crews.read
    columns: [game_id, date, home, away]
    layouts:
      the league's referee assignments:       # only here is the fourth official known to be the alternate
        priority: -2
        needs: [referee_1, referee_2, referee_3]
        marks: [official1_code]
        columns:
          referee_1: [official1]
          referee_2: [official2]
          referee_3: [official3]
          alternate: [official4]
          id_1: []
          id_2: []
          id_3: []
          home: [home_team_abbr]
          away: [away_team_abbr]
        date_order: month_first
        json_rows: [nba, Table, rows]
        credit: "Referee assignments: the NBA"

      a table of crews:
        priority: -2
        needs: [referee_1, referee_2, referee_3]
        columns:
          {referee_1: [], referee_2: [referee], referee_3: [umpire], referee_4: [], alternate: [], id_1: [], id_2: [], id_3: []}
        date_order: month_first
        credit: "Referee assignments: the NBA"

      a list of officials:
        priority: -2
        reader: crews.read_officials
        needs: [game_id, referee|last_name]
        unless: [player, minutes, points, pts, team_id, bad_calls, full_crew]
        columns:
          referee: [Ref, referee, official, official_name, name]
          first_name: []
          last_name: [family_name]
          position: [crew_position, assignment]
          id: [official_id, person_id]
        date_order: month_first
        credit: "Referee assignments: the NBA"
