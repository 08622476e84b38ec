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

    players:
      memory: {games: 228, carry_over: 0.586, prior_games: 25}
      availability: {base: 3.2, role: 1, absence_rate: -3, playoff_role: 1, ahead: -0.5, out: -2.9, missed: -1.26, out_ahead: 0.8, missed_ahead: 0.2, new_season: -3.2, not_seen_this_season: -2}
      points_per_possession: 2.55
      win_sharpness: 1.1
      unexplained_sd: 1.5
      newcomer_sd: 2
      margin:
        game_sd: 11
        team_sd: 1.8
        carry_over: 0.63
        daily_sd: 0.052
        form_sd: 1.12
        form_days: 58
        league_daily_sd: 0.0067
        league_summer_sd: 0.115
        noise_games: 1000
        weight_sd: 1
        weight_summer_sd: 0.1
        weights: {}
      pace:
        game_sd: 3.8
        team_sd: 1.7
        carry_over: 0.69
        daily_sd: 0.11
        form_sd: 1.4
        form_days: 14
        league_daily_sd: 0.03
        league_summer_sd: 1.4
        noise_games: 1000
        weight_sd: 0.4
        weight_summer_sd: 0.05
        weights: {}
      total:
        game_sd: 13
        team_sd: 1.4
        carry_over: 0.78
        daily_sd: 0.1
        form_sd: 2
        form_days: 21
        league_daily_sd: 0.26
        league_summer_sd: 5
        noise_games: 1000
        weight_sd: 1.5
        weight_summer_sd: 0.05
        weights: {}
