# The team report. docs/models.md explains the models.
teams:
  matchup: null               # two teams, such as [Mavericks, Rockets]; null takes the Poisson model's top two

  # Your own changes to a team's strength, which the report discloses. For example:
  #   - {team: Nuggets, start: 2025-01-10, end: 2025-01-31, points: -4, reason: starting center injured}
  # A cut counts from full strength, so an absence that the model sees is not counted twice. `on_top: true` adds it whole.
  adjustments: []

  # Players who will not play. With box scores, the model works out the points. For example:
  #   - {player: Anthony Davis, start: 2025-02-10, end: 2025-03-23, reason: adductor strain}
  absences: []

  # Trades and signings that the data lack or have wrong. `to: null` leaves him with no team. For example:
  #   - {player: Mark Williams, to: Hornets, date: 2025-02-08, reason: the trade was rescinded}
  moves: []

  simulations: 20000          # seasons, for the odds
  backtest_seasons: 3         # how many of the latest seasons the report's backtest scores
  outside_forecasts: null     # a file of betting lines or other forecasts, to score beside ours

  poisson:                    # the article's model
    rating_scale: 0.1         # prior standard deviation of offense and defense, on the log scale
    home_scale: 0.1           # and of home advantage
    test_share: 0.2           # of games held out in the article's split
    # A league of over 60 teams gets more draws than this: 1.6 times as many for 663.
    sampler: {chains: 4, warmup: 100, draws: 750, acceptance: 0.8, adapt_metric: false}

  published: {}               # an article's strengths by team, to print beside ours
