# Loaded into an unchanged experiment.perl with `perl -MSupervised`, by `moses-plugins run`.
package Supervised;

use strict;
use warnings;

$| = 1;

# EMS waits five seconds before every step, which is most of the time of a small experiment.
*CORE::GLOBAL::sleep = sub { select(undef, undef, undef, 0.1) }
    unless grep { $_ eq '-cluster' } @ARGV;

my $run_step = __FILE__ =~ s{[^/]*$}{run-step}r;

# A full disk cannot take a log line, so a failure goes to our own output.
sub run_or_tell {
    my ($step, $command) = @_;
    my $status = system($command) or return;
    print "\nfailed $step with ", $status & 127 ? 'signal ' . ($status & 127) : 'exit status ' . ($status >> 8), "\n";
}

*CORE::GLOBAL::readpipe = sub {
    my ($command) = @_;
    # Rasterizing the graph after every step needs ImageMagick; the .dot and .ps files remain.
    return '' if $command =~ /^convert /;
    if (my ($options, $step) = $command =~ /^qsub (.*) (\S+)$/) {
        return '' if fork;
        # Only a qsub that waits learns of a job that failed, was deleted or was never taken.
        my $variables = 'PYTHON_CPU_COUNT,PYTHONUTF8,PERL_HASH_SEED,USER';
        run_or_tell($step, "qsub -sync y -b y -N ${\($step =~ s{.*/}{}r)} -v $variables $options bash $run_step $step");
        exit;
    }
    my ($step, $logs) = $command =~ /^sh (\S+) (>.*)/;
    return CORE::readpipe($command) unless $step;
    run_or_tell($step, "bash '$run_step' $step $logs");
    return '';
};

1;
