// Counts against what was expected of an average unit: a referee's whistles, or the calls that went a team's way.
// observed ~ Poisson(expected * rate), where each unit's rate is gamma and carries over in part to its next season.
// The rates are integrated out, so the sampler has three numbers to find.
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
  real usual_variance = square(level) * (square(spread) + 1e-6);
  real usual_shape = square(level) / usual_variance;
  // The gamma of each unit's rate, which ends as it stands after the last season.
  vector[n_units] shape = rep_vector(usual_shape, n_units);
  vector[n_units] inverse_scale = shape / level;
  // Of all that a unit counted: for each season, the ratio of the gamma's constants before and after the counts.
  vector[n_units] log_lik
    = constant + rep_vector(usual_shape * log(usual_shape / level) - lgamma(usual_shape), n_units);
  for (season in 1:n_seasons) {
    if (season > 1) {  // over a summer, a rate drifts back toward the population
      vector[n_units] known = shape ./ inverse_scale;
      vector[n_units] centre = level * (1 - carry_over) + carry_over * known;
      inverse_scale = centre ./ (usual_variance * (1 - square(carry_over))
                                 + square(carry_over) * (known ./ inverse_scale));
      shape = centre .* inverse_scale;
      log_lik += shape .* log(inverse_scale) - lgamma(shape);
    }
    shape += observed[season];
    inverse_scale += exposure[season];
    log_lik -= shape .* log(inverse_scale) - lgamma(shape);
  }
}
model {
  signed_spread ~ normal(0, spread_scale);
  log_level ~ normal(0, level_scale);
  carry_over ~ beta(2, 2);
  target += sum(log_lik);
}
generated quantities {
  array[n_units] real rate = gamma_rng(shape, inverse_scale);  // in the last season, where 1 is as expected
}
