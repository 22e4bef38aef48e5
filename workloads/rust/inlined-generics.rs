// A generic function, a closure and a method are inlined into a function that calls the leaf. DWARF
// names each by its last word, within namespaces and types, and has its whole path only mangled.
// sources: symbols.rs
mod symbols;

#[inline(never)]
fn spin_below_inlined(rounds: u64) {
    flametest::spin!(rounds);
}

struct Mill(u64);

impl Mill {
    #[inline(always)]
    fn grind(&self) {
        spin_below_inlined(self.0);
        flametest::keep_frame!();
    }
}

#[inline(always)]
fn apply_to<T>(value: T, work: impl Fn(T)) {
    work(value);
    flametest::keep_frame!();
}

#[inline(never)]
fn hold_inlined(rounds: u64) {
    apply_to(Mill(rounds), |mill| mill.grind());
    flametest::keep_frame!();
}

#[inline(never)]
fn call_the_holder(rounds: u64) {
    hold_inlined(rounds);
    flametest::keep_frame!();
}

fn main() {
    let workload = flametest::start!();
    workload.prove(
        symbols::has_one_with(&["4Mill5grind"]),
        "DWARF does not name the inlined method",
    );
    workload.gate();
    for rounds in workload.phase("grinding") {
        call_the_holder(rounds);
    }
    workload.finish();
}
