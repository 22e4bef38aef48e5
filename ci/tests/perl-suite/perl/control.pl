# The control: one thread burns CPU two calls deep.
use flametest;

sub leaf { my $sum; $sum += $_ for 1 .. 1e6 }
sub top { leaf() }

flametest::gate();
flametest::phase('chain', \&top);
flametest::finish();
