# The referee report. docs/referees.md explains the models.
referees:
  minimum_reports: 30         # with fewer reports that have a crew, the page says that it is too early

  # Referees are "distinguishable" when the spread exceeds this with at least this probability.
  verdict:
    spread: 0.10
    probability: 0.95

  pooled:                     # each scale is the standard deviation of a (half-)normal prior, on the log scale
    typical_level: 0.5        # prior guess at a crew's bad calls a minute; good to a factor of about 7
    spread_scale: 0.25        # between referees
    season_scale: 0.25        # the league's level, from one season to the next
    drift_scale: 0.15         # between months of a season
    noise_scale: 0.5          # between games, beyond Poisson
    sampler: {chains: 4, warmup: 75, draws: 1000, acceptance: 0.8, adapt_metric: false}

  exponential:                # the article's model
    theta_prior_rate: 10      # theta, the mean referee's bad calls a minute, is exponential with this rate
    sampler: {chains: 4, warmup: 60, draws: 1500, acceptance: 0.65, adapt_metric: false}

  late_days: 7                # an edition also lists this many days before its week, for reports that came late

  # The rest share one model. Each `spread_scale` is a half-normal prior's, and each `verdict` works as above.
  counts_sampler: {chains: 4, warmup: 150, draws: 500, acceptance: 0.8, adapt_metric: true}

  gained:                     # a team's share of wrong calls, and the home side's; 0.04 is 52 in 100, against 50
    spread_scale: 0.1
    verdict: {spread: 0.04, probability: 0.95}

  whistles:                   # a referee's fouls a game, in all and by kind
    minimum_games: 30         # with fewer games of play-by-play, no rate is estimated
    seasons: 3                # how many the rates draw on
    spread_scale: 0.2
    verdict: {spread: 0.05, probability: 0.95}  # even dealt at random, whistles keep a 2-3% spread from crews' totals
    technicals:
      spread_scale: 0.5
      verdict: {spread: 0.10, probability: 0.95}
    home_share:               # 0.01 is half a percentage point
      spread_scale: 0.05
      verdict: {spread: 0.01, probability: 0.95}

    # What an average referee would have called. Scales are in fouls a game; `carry_over` lasts into the next season.
    seats:
      noise: 3.7              # one referee's count in one game
      partner_offset: 0.15    # a partner who calls one foul more takes this many from each of the other two
      league: {scale: 20, carry_over: 1}
      season: {scale: 0.6, carry_over: 0.5}
      fortnight: {scale: 0.25, carry_over: 0.8}
      playoffs: {scale: 0.7, carry_over: 0.8}
      team: {scale: 0.7, carry_over: 0.5}
      referee: {scale: 1.3, carry_over: 0.8}

  published: {}               # an article's figures, to print beside ours
