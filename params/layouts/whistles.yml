# See common.yml.
kinds:
  whistles:
    reader: whistles.read
    columns: [game_id, action_number, player_name]
    optional: true
    layouts:
      the league's play-by-play:              # sportsdataverse's nba_play_by_play, and nba_api's PlayByPlayV3
        priority: 2
        needs: [game_id, period, clock, description, action_type, sub_type, location]
        columns: {period: [], clock: [], description: [], action_type: [], sub_type: [], location: []}
        credit: "Play-by-play: the NBA"
