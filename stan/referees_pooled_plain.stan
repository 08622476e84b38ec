// The pooled model, to be read. referees_pooled.stan is the one that is run, and a test holds their densities equal.
data {
  int<lower=1> n_games, n_referees, n_months, n_seasons;
  array[n_games] int<lower=0> bad_calls;
  vector<lower=0>[n_games] minutes;
  array[n_games, 3] int<lower=1, upper=n_referees> crew;
  array[n_games] int<lower=1, upper=n_months> month;
  array[n_months] int<lower=1, upper=n_seasons> season;
  real<lower=0> typical_level, spread_scale, season_scale, drift_scale, noise_scale;
}
transformed data {
  vector[n_months] weight = ones_vector(n_months);  // each month's minutes, plus one
  vector[n_seasons] season_weight = zeros_vector(n_seasons);
  for (g in 1:n_games) weight[month[g]] += minutes[g];
  for (m in 1:n_months) season_weight[season[m]] += weight[m];
}
parameters {
  real<lower=0> spread, drift, noise;  // between referees, months and games
  vector[n_referees] referee_z;
  vector[n_months] month_z;
  vector[n_seasons] log_level;  // of a crew's bad calls a minute
}
model {
  spread ~ normal(0, spread_scale);
  drift ~ normal(0, drift_scale);
  noise ~ normal(0, noise_scale);
  referee_z ~ std_normal();
  month_z ~ std_normal();
  log_level[1] ~ normal(log(typical_level), 1);
  for (s in 2:n_seasons) log_level[s] ~ normal(log_level[s - 1], season_scale);

  vector[n_referees] relative_rate = exp(spread * referee_z) / mean(exp(spread * referee_z));
  vector[n_seasons] average_z = zeros_vector(n_seasons);
  for (m in 1:n_months) average_z[season[m]] += month_z[m] * weight[m] / season_weight[season[m]];
  vector[n_months] level = exp(log_level[season] + drift * (month_z - average_z[season]));
  for (g in 1:n_games) {
    real expected = minutes[g] * level[month[g]] * mean(relative_rate[crew[g]]);
    bad_calls[g] ~ neg_binomial_2(expected, 1 / (square(noise) + 1e-6));
  }
}
