// A method of an array has a semicolon in its name, which is also what parts the frames of a folded
// stack.
// sources: symbols.rs
// build: -C symbol-mangling-version=v0 -C debuginfo=0
mod symbols;

trait Stir {
    fn stir(&self, rounds: u64);
}

impl Stir for [u8; 32] {
    #[inline(never)]
    fn stir(&self, rounds: u64) {
        flametest::spin!(rounds);
    }
}

#[inline(never)]
fn call_on_array(rounds: u64) {
    [0u8; 32].stir(rounds);
    flametest::keep_frame!();
}

fn main() {
    let workload = flametest::start!();
    workload.prove(
        symbols::has_one_with(&["Ahj20_", "4stir"]),
        "no name holds the array's type",
    );
    workload.gate();
    for rounds in workload.phase("stirring") {
        call_on_array(rounds);
    }
    workload.finish();
}
