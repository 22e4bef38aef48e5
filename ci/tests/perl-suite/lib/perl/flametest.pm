# As much of the protocol as a case with one thread needs.
package flametest;
use strict;
use warnings;
use JSON::PP qw(encode_json);
use Time::HiRes qw(clock_gettime CLOCK_THREAD_CPUTIME_ID);

our $case;
my %options = ('--cpu-ms' => 500, @ARGV);
my (@phases, $steps);

sub write_to {
    my ($option, $mode, $text) = @_;
    return if !$options{$option};
    open my $file, $mode, $options{$option} or die "$options{$option}: $!";
    print {$file} $text;
    close $file or die "$options{$option}: $!";
}

sub pass_gate {
    my ($name) = @_;
    write_to('--gate-out', '>', "$name $$\n");
    return if !$options{'--gate-in'};
    open my $answers, '<', $options{'--gate-in'} or die "$options{'--gate-in'}: $!";
    until (defined sysread $answers, my $byte, 1) { $!{EINTR} or die $! }
}

sub gate { pass_gate('attach') }

sub phase {
    my ($name, $work) = @_;
    my ($start, $used) = (clock_gettime(CLOCK_THREAD_CPUTIME_ID), 0);
    while ($used * 1e3 < $options{'--cpu-ms'}) {
        $work->();
        write_to('--progress', '+<', pack 'L', ++$steps);
        $used = clock_gettime(CLOCK_THREAD_CPUTIME_ID) - $start;
    }
    push @phases, {name => $name, cpu_ns => int($used * 1e9)};
}

sub finish {
    write_to('--truth', '>', encode_json({
        version => 1, case => $case, status => 'ok', runtime_version => sprintf('%vd', $^V),
        processes => [{role => 'main', pid => 0 + $$}], phases => \@phases}));
    pass_gate('end');
    exit 0;
}

1;
