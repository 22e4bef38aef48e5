# A profiler for Perl: perl -MSampler=HZ,FILE SCRIPT. With $STOPS_AT_EVAL it has that bug.
# It counts by the CPU clock, so a signal that comes late loses nothing.
package Sampler;
use strict;
use warnings;
use Time::HiRes qw(clock_gettime setitimer CLOCK_PROCESS_CPUTIME_ID ITIMER_PROF);

my ($hz, $path, $taken, %counts);

sub samples_due { int(clock_gettime(CLOCK_PROCESS_CPUTIME_ID) * $hz) }

sub sample {
    my @names;
    # Perl calls a handler inside an eval of its own.
    for (my $depth = 2; my $name = (caller $depth)[3]; $depth++) {
        last if $name eq '(eval)' && $ENV{STOPS_AT_EVAL};
        unshift @names, "sub $name" if $name ne '(eval)';
    }
    my $due = samples_due();
    $counts{join ';', 'perl', @names} += $due - $taken if $due > $taken;
    $taken = $due;
}

sub import {
    (undef, $hz, $path) = @_;
    $taken = samples_due();
    $SIG{PROF} = \&sample;
    setitimer(ITIMER_PROF, 1 / $hz, 1 / $hz);
}

END {
    setitimer(ITIMER_PROF, 0);
    open my $file, '>', $path or die "$path: $!";
    print {$file} "$_ $counts{$_}\n" for keys %counts;
}

1;
