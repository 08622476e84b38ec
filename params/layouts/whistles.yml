# See common.yml.
kinds:
  whistles:
    reader: whistles.read
    columns: [game_id, action_number, player_name, team_tricode]
    optional: true
    layouts:
      the league's play-by-play:              # sportsdataverse's nba_play_by_play, and nba_api's PlayByPlayV3
        priority: 2
        needs: [game_id, period, clock, description, action_type, sub_type, location]
        columns: {period: [], clock: [], description: [], action_type: [], sub_type: [], location: []}
        credit: "Play-by-play: the NBA"

      nba_api's PlayByPlayV2:
        priority: 2
        reader: whistles.read_numbered
        needs: [game_id, period, clock, event, event_kind, home_description, away_description]
        columns:
          period: []
          clock: [PCTIMESTRING]
          event: [EVENTMSGTYPE]
          event_kind: [EVENTMSGACTIONTYPE]
          home_description: [HOMEDESCRIPTION]
          away_description: [VISITORDESCRIPTION]
          neutral_description: [NEUTRALDESCRIPTION]
          action_number: [EVENTNUM]
          player_name: [PLAYER1_NAME]
          team_tricode: [PLAYER1_TEAM_ABBREVIATION]
        credit: "Play-by-play: the NBA"
