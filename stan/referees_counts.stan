// Counts against what was expected of an average unit: a referee's whistles, or the calls that went a team's way.
// observed ~ Poisson(expected * rate), where each unit's rate is gamma and carries over in part to its next season.
// The rates are integrated out, so the sampler has three numbers to find.
functions {
  // Each unit's log likelihood, and the shape and inverse scale of its rate after the last season.
  tuple(vector, vector, vector) follow(array[] vector observed, array[] vector expected,
                                       real level, real spread, real carry_over) {
    int n = rows(observed[1]);
    real usual_variance = square(level) * (square(spread) + 1e-6);
    real usual_shape = square(level) / usual_variance;
    vector[n] shape = rep_vector(usual_shape, n);
    vector[n] inverse_scale = shape / level;
    // A gamma mixture of Poissons: the ratio of the gamma's constants before and after each season's counts.
    vector[n] log_likelihood = rep_vector(usual_shape * log(usual_shape / level) - lgamma(usual_shape), n);
    for (season in 1:size(observed)) {
      if (season > 1) {  // over a summer, a rate drifts back toward the population
        vector[n] known = shape ./ inverse_scale;
        vector[n] centre = level * (1 - carry_over) + carry_over * known;
        inverse_scale = centre ./ (usual_variance * (1 - square(carry_over))
                                   + square(carry_over) * (known ./ inverse_scale));
        shape = centre .* inverse_scale;
        log_likelihood += shape .* log(inverse_scale) - lgamma(shape);
      }
      shape += observed[season];
      inverse_scale += expected[season];
      log_likelihood -= shape .* log(inverse_scale) - lgamma(shape);
    }
    return (log_likelihood, shape, inverse_scale);
  }
}
data {
  int<lower=1> n_units, n_seasons;
  // `expected` allows for whatever is not the unit's doing: for a referee, the season, the teams and the partners.
  array[n_seasons] vector<lower=0>[n_units] counted, expected;
  real<lower=0> dispersion;  // a count's variance over its mean: 1 for Poisson, and 1/2 for coin tosses
  real<lower=0> spread_scale, level_scale;
}
transformed data {
  array[n_seasons] vector[n_units] observed, exposure;
  real total = 0;
  vector[n_units] constant = zeros_vector(n_units);
  for (season in 1:n_seasons) {
    observed[season] = counted[season] / dispersion;
    exposure[season] = expected[season] / dispersion;
    total += sum(exposure[season]);
    constant += lmultiply(observed[season], exposure[season]) - lgamma(observed[season] + 1);
  }
  // A rough posterior width. It helps the sampler and leaves the model as it is.
  real width = inv_sqrt(inv_square(spread_scale) + total / 20);
}
parameters {
  real<multiplier=width> signed_spread;  // enters squared, so that the sampler can cross zero
  real<multiplier=width> log_level;
  real<lower=0, upper=1> carry_over;
}
transformed parameters {
  real spread = abs(signed_spread);
  real level = exp(log_level);
}
model {
  signed_spread ~ normal(0, spread_scale);
  log_level ~ normal(0, level_scale);
  carry_over ~ beta(2, 2);
  target += sum(follow(observed, exposure, level, signed_spread, carry_over).1);
}
generated quantities {
  array[n_units] real rate;  // in the last season, where 1 is as expected
  vector[n_units] log_lik = constant;  // of all that a unit counted, for leaving one unit out
  {
    tuple(vector[n_units], vector[n_units], vector[n_units]) known = follow(observed, exposure, level, spread, carry_over);
    log_lik += known.1;
    rate = gamma_rng(known.2, known.3);
  }
}
