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
    win_sharpness: 1.143      # favourites win a little more often than a normal margin implies
    late_caution: 0.354       # but this share less surely on a regular season's last day, when teams rest and tank
    overtime_boost: 2.13      # and games are level after 48 minutes about twice as often

    # With box scores, these take the place of margin and total above.
    players:
      memory:                       # of a player's box scores
        games: 239                  # they fade to 37% in this many of his games
        carry_over: 0.549           # and keep this share over a summer
        prior_games: 20.5           # whole games of evidence that count as much as the league's rate
      season:                       # what the filter does not hold; measured as docs/players.md says, not by `tune`
        players_sd: 1.15            # about how good a team's players are
        summer_sd: 1.4              # more of it on opening night...
        summer_games: 3             # ...which fades to 37% in this many games
        moves_sd: 1.6               # and more until a team plays, if the summer's moves are not in the data
        daily_sd: 0.228             # drift in a day, from trades and injuries to come
        record_weight: 0.35         # for a game far off, this share of what a team's record says is added...
        rating_weight: 0.21         # ...and this share of its rating is taken away
      availability:                 # log odds that he plays, from which the model goes on learning; see docs/players.md
        base: 2.92
        role: 1.1
        absence_rate: -2.19
        playoff_role: 1.02
        ahead: -0.561
        out: -1.35
        missed: -1.22
        out_ahead: 0.425
        missed_ahead: 0.318
        new_season: -1.5
        not_seen_this_season: -1.88
        role_ahead: -0.174
        crowded: -0.404
        out_soon: -0.974
        night_off: 0.388
        out_role: -0.22
        out_role_ahead: 0.544
        rested: 0.354
        # No moves or injury reports are as old as the tuning, so these start from round guesses.
        joined: 0
        new_season_unsigned: -0.5
        new_season_signed: 0
        new_season_role: 0.5
        year_away: -2
        first_game_due: 0
        tonight_out: -5
        tonight_doubtful: -1.1
        tonight_questionable: 0
        tonight_probable: 1.1
        tonight_available: 2.5
        tonight_listed_role: 0
        tonight_listed_missed: 0
        tonight_unlisted: 4
        tonight_unlisted_role: 1.5
        tonight_unlisted_missed: -1
        tonight_unlisted_absence_rate: -2
        questionable_soon: -1
        listed_missed: 0
        out_unlisted: 0
        out_not_ruled_out: 0
        cause_light: 0.5
        cause_slight: 0.5
        cause_long: -1
        cause_season: -4
        cause_brief: 1
        cause_away: 0
        cause_minors: 0
      margin:                       # what the players do not explain, and the weights of their traits
        game_sd: 11
        team_sd: 1.57
        carry_over: 0.557
        daily_sd: 0.0462
        form_sd: 1
        form_days: 57.2
        league_daily_sd: 0.00666
        league_summer_sd: 0.114
        noise_games: 1000
        weight_sd: 0.831            # how loosely the weights are held
        weight_summer_sd: 0.102     # and how far they move in a summer
        weights:
          {points: 0.132, rebounds: 0.245, assists: 0.332, steals: 0.751, blocks: 0.625, turnovers: -0.35,
           shots: -0.197, threes: 0.181, threes_made: 0.373, free_throws_made: 0.28, plus_minus: 0.0977,
           opponent_three_luck: 0.337, opponent_assists: -0.217, opponent_rebounds: -0.0378, newness: -4.5,
           absence_rate: -2.55, role_trend: -5.31}
      pace:                         # possessions in a game
        game_sd: 3.8
        team_sd: 1.91
        carry_over: 0.705
        daily_sd: 0.0802
        form_sd: 1.51
        form_days: 15.4
        league_daily_sd: 0.04
        league_summer_sd: 0.265
        noise_games: 1000
        weight_sd: 0.473
        weight_summer_sd: 0.0538
        weights:
          {points: 0.076, rebounds: -0.0177, assists: 0.0375, steals: 0.312, blocks: -0.0692, turnovers: 0.359,
           shots: 0.0022, threes: 0.0831, threes_made: -0.167, free_throws_made: -0.0351, plus_minus: -0.00348,
           opponent_three_luck: 0.0794, opponent_assists: 0.131, opponent_rebounds: -0.00121, newness: 0.332,
           absence_rate: 1.1, role_trend: -1.23}
      total:                        # total points, apart from pace
        game_sd: 13
        team_sd: 1.71
        carry_over: 0.724
        daily_sd: 0.0836
        form_sd: 1.71
        form_days: 23.8
        league_daily_sd: 0.262
        league_summer_sd: 4.42
        noise_games: 1000
        weight_sd: 0.714
        weight_summer_sd: 0.0437
        weights:
          {points: 0.203, rebounds: -0.154, assists: 0.162, steals: -0.686, blocks: -0.882, turnovers: -0.35,
           shots: 0.00451, threes: 0.202, threes_made: 0.344, free_throws_made: 0.355, plus_minus: -0.00738,
           opponent_three_luck: -0.162, opponent_assists: 0.111, opponent_rebounds: 0.206, newness: -1.44,
           absence_rate: -1, role_trend: 1.8}
      points_per_possession: 1.83   # both sides together, for each possession more than expected
      win_sharpness: 1.168
      unexplained_sd: 1.5           # a player's worth that his box scores miss; it widens his interval, and is not tuned
      newcomer_sd: 2                # the same, added for one with no record
