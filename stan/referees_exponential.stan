// Bad calls in a game ~ Poisson(minutes * sum of the crew's three rates).
data {
  int<lower=1> n_referees;
  vector<lower=0>[n_referees] minutes;  // reviewed with each referee on court
  // Games with no bad call enter through `minutes` alone, so they are not listed.
  int<lower=0> n_games;
  vector<lower=1>[n_games] bad_calls;
  array[3, n_games] int<lower=1, upper=n_referees> crew;
  real<lower=0> theta_prior_rate;
  real theta_power;  // 1; the article's slip, a rate for a mean, is -1
}
transformed data {
  real calls = sum(bad_calls) + 1;
}
parameters {
  vector[n_referees] z;
  // The sampler moves the league's expected bad calls in place of theta: the data fix that, whatever z is.
  real<offset=log(calls), multiplier=0.7 / sqrt(calls)> log_total;
}
transformed parameters {
  vector[n_referees] rate;  // bad calls a minute: exponential, with mean theta
  real theta;
  {
    vector[n_referees] standard = -log(Phi(-z));  // a standard exponential, from a standard normal
    real mean_rate = exp(log_total) / dot_product(minutes, standard);
    rate = mean_rate * standard;
    theta = mean_rate ^ theta_power;
  }
}
model {
  z ~ std_normal();
  theta ~ exponential(theta_prior_rate);
  target += log(theta);  // Jacobian of log_total -> theta
  // The Poisson log likelihood, less a constant.
  target += dot_product(bad_calls, log(rate[crew[1]] + rate[crew[2]] + rate[crew[3]])) - exp(log_total);
}
