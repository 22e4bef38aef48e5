// The tails of the Poisson and the binomial distribution.
#pragma once

// Upper bounds on the chance of a count of at most, or at least, `count` where `mean` is expected
// in `trials`, which is infinite for a Poisson count.
double chance_at_most(double count, double mean, double trials);
double chance_at_least(double count, double mean, double trials);
