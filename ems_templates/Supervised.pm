# Loaded into an unchanged experiment.perl with `perl -MSupervised`, by `moses-plugins run`.
package Supervised;

use strict;
use warnings;

$| = 1;

# EMS waits five seconds before every step, which is most of the time of a small experiment.
*CORE::GLOBAL::sleep = sub { select(undef, undef, undef, 0.1) }
    unless grep { $_ eq '-cluster' } @ARGV;

*CORE::GLOBAL::readpipe = sub {
    my ($command) = @_;
    # Rasterizing the graph after every step needs ImageMagick; the .dot and .ps files remain.
    return '' if $command =~ /^convert /;
    # EMS would wait for ever for a job that Grid Engine did not take.
    if ($command =~ /^qsub .* (\S+)$/) {
        my $step = $1;
        print "\nfailed $step with a refusal from qsub, shown in experiment.log\n" if system($command);
        return '';
    }
    my ($step) = $command =~ /^sh (\S+) >/;
    return CORE::readpipe($command) unless $step;

    # EMS counts a step as done whatever its exit status, and Moses' scripts miss failed writes.
    # A full disk cannot take a log line either, so the failure goes to our own output.
    $command =~ s/^sh /sh -e /;
    my $status = system($command);
    my ($free_kilobytes) = CORE::readpipe("df -Pk .") =~ /(\d+)\s+\d+%/;
    my $fault = ($free_kilobytes // 1024) < 1024 ? 'the disk is full'
              : $status & 127                    ? 'signal ' . ($status & 127)
              : $status                          ? 'exit status ' . ($status >> 8)
              :                                    '';
    if ($fault) {
        unlink("$step.DONE");
        print "\nfailed $step with $fault\n";
    }
    return '';
};

1;
