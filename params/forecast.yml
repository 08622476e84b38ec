# The forecast model. `pressrow tune --through SEASON` refits these. Standard deviations are in points.
teams:
  forecast:
    tuned_on: NBA             # any other league learns the spread between its teams from its own games
    tuned_through: 2014-15    # the last season that these settings saw; the report scores later ones

    margin:
      game_sd: 11             # one game's luck; with the scale that the filter learns, this sets the unit
      team_sd: 3.36           # between teams' lasting strengths
      carry_over: 0.654       # share of that strength which survives a summer
      daily_sd: 0.178         # its drift in a day
      form_sd: 1.12           # passing form...
      form_days: 17.2         # ...and the days in which it fades to 37%
      league_daily_sd: 0.00673  # drift of the home edge, in a day and over a summer
      league_summer_sd: 0.115
      noise_games: 1000       # how many recent games set the width of the intervals

    total:                    # the same for total points; the league term is the scoring level
      game_sd: 16
      team_sd: 4.02
      carry_over: 0.688
      daily_sd: 0.337
      form_sd: 4.12
      form_days: 20.7
      league_daily_sd: 0.252
      league_summer_sd: 4.27
      noise_games: 1000

    expansion_rating: -6      # where a new team starts; not tuned
    win_sharpness: 1.122      # favourites win a little more often than a normal margin implies
    overtime_boost: 2.13      # and games are level after 48 minutes about twice as often

    # With box scores, these take the place of margin and total above.
    players:
      memory:                       # of a player's box scores
        games: 229                  # they fade to 37% in this many of his games
        carry_over: 0.566           # and keep this share over a summer
        prior_games: 24.8           # whole games of evidence that count as much as the league's rate
      availability:                 # log odds that he plays; docs/players.md names the terms
        {base: 2.86, role: 1.13, absence_rate: -2.44, playoff_role: 1.43, ahead: -0.516, out: -2.13, missed: -1.2,
         out_ahead: 0.552, missed_ahead: 0.31, new_season: -1.57, not_seen_this_season: -1.88}
      margin:                       # what the players do not explain, and the weights of their traits
        game_sd: 11
        team_sd: 1.6
        carry_over: 0.55
        daily_sd: 0.0468
        form_sd: 1.01
        form_days: 57.4
        league_daily_sd: 0.00667
        league_summer_sd: 0.114
        noise_games: 1000
        weight_sd: 0.861            # how loosely the weights are held
        weight_summer_sd: 0.102     # and how far they move in a summer
        weights:
          {points: 0.142, rebounds: 0.263, assists: 0.345, steals: 0.797, blocks: 0.673, turnovers: -0.37,
           shots: -0.208, threes: 0.182, threes_made: 0.407, free_throws_made: 0.286, plus_minus: 0.0998,
           opponent_three_luck: 0.363, opponent_assists: -0.232, opponent_rebounds: -0.0401, newness: -4.59,
           absence_rate: -2.58, role_trend: -5.36}
      pace:                         # possessions in a game
        game_sd: 3.8
        team_sd: 1.92
        carry_over: 0.705
        daily_sd: 0.0807
        form_sd: 1.51
        form_days: 15.5
        league_daily_sd: 0.0401
        league_summer_sd: 0.265
        noise_games: 1000
        weight_sd: 0.476
        weight_summer_sd: 0.0539
        weights:
          {points: 0.0778, rebounds: -0.0177, assists: 0.0379, steals: 0.339, blocks: -0.0702, turnovers: 0.376,
           shots: 0.00402, threes: 0.0805, threes_made: -0.153, free_throws_made: -0.0313, plus_minus: -0.00576,
           opponent_three_luck: 0.0849, opponent_assists: 0.135, opponent_rebounds: -0.00315, newness: 0.34,
           absence_rate: 1.09, role_trend: -1.24}
      total:                        # total points, apart from pace
        game_sd: 13
        team_sd: 1.7
        carry_over: 0.731
        daily_sd: 0.0828
        form_sd: 1.72
        form_days: 23.7
        league_daily_sd: 0.263
        league_summer_sd: 4.44
        noise_games: 1000
        weight_sd: 0.74
        weight_summer_sd: 0.0444
        weights:
          {points: 0.213, rebounds: -0.162, assists: 0.171, steals: -0.726, blocks: -0.934, turnovers: -0.366,
           shots: 0.0073, threes: 0.214, threes_made: 0.374, free_throws_made: 0.374, plus_minus: -0.00986,
           opponent_three_luck: -0.174, opponent_assists: 0.119, opponent_rebounds: 0.217, newness: -1.42,
           absence_rate: -1.06, role_trend: 1.76}
      points_per_possession: 1.83   # both sides together, for each possession more than expected
      win_sharpness: 1.148
      unexplained_sd: 1.5           # a player's worth that his box scores miss; it widens his interval, and is not tuned
      newcomer_sd: 2                # the same, added for one with no record
