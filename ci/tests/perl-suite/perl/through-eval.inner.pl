sub inside { my $sum; $sum += $_ for 1 .. 1e6 }

1;
