// Points ~ Poisson(minutes * exp(level + own offense - other side's defense +- home / 2)).
data {
  int<lower=2> n_teams;
  // A cell adds up one team's scores against one opponent, at one kind of venue.
  int<lower=1> n_cells;
  array[n_cells] int<lower=1, upper=n_teams> scorer, conceder;
  vector[n_cells] venue;  // 0.5 at home, -0.5 away, 0 on a neutral floor
  array[n_cells] int<lower=0> points;
  vector<lower=0>[n_cells] minutes;
  real<lower=0> rating_scale, home_scale;  // prior standard deviations, log scale
}
transformed data {
  vector[n_cells] log_minutes = log(minutes);
  real total = sum(points);
  real average = log(total / sum(minutes));
  // About each team's posterior width, to start the sampler well.
  vector[n_teams] unit = rep_vector(inv_square(rating_scale), n_teams);
  for (cell in 1:n_cells) {
    unit[scorer[cell]] += 0.5 * points[cell];
    unit[conceder[cell]] += 0.5 * points[cell];
  }
  unit = inv_sqrt(unit);
  vector[n_teams] share = inv_square(unit) / sum(inv_square(unit));
}
parameters {
  real<offset=average, multiplier=1 / sqrt(total)> usual;  // the level in a usual game, which the data fix best
  real<multiplier=2 / sqrt(total)> home;
  vector[n_teams] offense_z, defense_z;
}
transformed parameters {
  vector[n_teams] offense = unit .* offense_z - mean(unit .* offense_z);
  vector[n_teams] defense = unit .* defense_z - mean(unit .* defense_z);
  real level = usual - dot_product(share, offense - defense);
}
model {
  offense ~ normal(0, rating_scale);
  defense ~ normal(0, rating_scale);
  home ~ normal(0, home_scale);  // the level's prior is flat
  // Centring leaves each set of ratings one direction that nothing depends on, and this holds it still.
  dot_product(sqrt(share), offense_z) ~ std_normal();
  dot_product(sqrt(share), defense_z) ~ std_normal();
  points ~ poisson_log(log_minutes + level + offense[scorer] - defense[conceder] + home * venue);
}
