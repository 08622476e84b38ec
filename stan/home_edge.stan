// The home side's edge in each season, pooled toward their common level.
data {
  int<lower=1> seasons;
  vector[seasons] margin;           // each season's mean home margin, in points
  vector<lower=0>[seasons] error;   // and its standard error
}
parameters {
  real level;
  real<lower=0> spread;
  vector[seasons] departure;
}
transformed parameters {
  vector[seasons] edge = level + spread * departure;
}
model {
  level ~ normal(0, 5);
  spread ~ normal(0, 1);
  departure ~ std_normal();
  margin ~ normal(edge, error);
}
