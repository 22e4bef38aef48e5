// The functions have names in the v0 mangling, which a demangler for C++ does not know.
// sources: symbols.rs
// build: -C symbol-mangling-version=v0 -C debuginfo=0
mod symbols;

trait Stir {
    fn stir(&self, rounds: u64);
}

impl Stir for Option<u64> {
    #[inline(never)]
    fn stir(&self, rounds: u64) {
        flametest::spin!(rounds);
    }
}

#[inline(never)]
fn stir_twice(value: &dyn Stir, rounds: u64) {
    value.stir(rounds);
    value.stir(rounds);
    flametest::keep_frame!();
}

fn main() {
    let workload = flametest::start!();
    workload.prove(
        symbols::has_one_with(&["_RNv", "10stir_twice"]),
        "the mangling is not v0",
    );
    workload.gate();
    for rounds in workload.phase("stirring") {
        stir_twice(&Some(rounds), rounds);
    }
    workload.finish();
}
