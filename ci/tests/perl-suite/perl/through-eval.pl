# A frame of eval lies between two subroutines.
# sources: through-eval.inner.pl
use flametest;
require 'through-eval.inner.pl';

sub outside { eval { inside() } }

flametest::gate();
flametest::phase('guarded', \&outside);
flametest::finish();
