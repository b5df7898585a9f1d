# Loaded into each Perl script of a step. It tells run-step of any program that a signal has ended.
package Watch;

use strict;
use warnings;
use Symbol 'qualify_to_ref';

# A shell reports its command's signal as a status from 129 up. SIGPIPE is how a pipeline into `head` ends.
sub check {
    return if $? == -1;
    my $signal = $? & 127 || ($? >> 8 > 128 && $? >> 8 < 160 ? ($? >> 8) - 128 : 0);
    kill 'USR1', $ENV{MOSES_PLUGINS_STEP} if $signal && $signal != 13;
}

# Perl would use sh, which tells only of a pipeline's last member.
sub in_bash { @_ == 1 ? ('bash', '-c', $_[0]) : @_ }

*CORE::GLOBAL::system = sub { CORE::system(in_bash(@_)); check(); $? };

*CORE::GLOBAL::readpipe = sub {
    open(my $output, '-|', in_bash($_[0])) or return;
    my @lines = <$output>;
    CORE::close($output);
    check();
    wantarray ? @lines : join('', @lines);
};

*CORE::GLOBAL::wait    = sub ()   { my $pid = CORE::wait();                check() if $pid > 0; $pid };
*CORE::GLOBAL::waitpid = sub ($$) { my $pid = CORE::waitpid($_[0], $_[1]); check() if $pid > 0; $pid };

*CORE::GLOBAL::close = sub (;*) {
    my $closed = @_ ? CORE::close(qualify_to_ref($_[0] // '', scalar caller)) : CORE::close();
    check() unless $closed;
    $closed;
};

# A pipe that a script never closes would end unseen.
END {
    local $?;
    for my $name (grep { /^\w+$/ && !/^std/i && ref \$main::{$_} eq 'GLOB' } keys %main::) {
        my $handle = *{ $main::{$name} }{IO};
        next unless $handle && defined fileno($handle) && -p $handle;
        CORE::close($handle) or check();
    }
}

1;
