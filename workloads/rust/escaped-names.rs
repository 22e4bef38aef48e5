// The legacy mangling looks like that of C++, but spells brackets and spaces as $LT$ and $u20$. A
// demangler for C++ leaves those in.
// sources: symbols.rs
// build: -C debuginfo=0
mod symbols;

trait Stir {
    fn stir(&self, rounds: u64);
}

impl<T> Stir for Vec<T> {
    #[inline(never)]
    fn stir(&self, rounds: u64) {
        flametest::spin!(rounds);
    }
}

#[inline(never)]
fn call_closure(closure: &dyn Fn(u64), rounds: u64) {
    // SAFETY: it reads a local variable. That keeps the compiler from inlining the closure.
    unsafe { std::ptr::read_volatile(&closure)(rounds) };
    flametest::keep_frame!();
}

fn main() {
    let workload = flametest::start!();
    if !symbols::has_one_with(&["$LT$", "4stir"]) {
        workload.skip("this rustc no longer uses the legacy mangling");
    }
    let stir_a_vector = |rounds| {
        Vec::<u8>::new().stir(rounds);
        flametest::keep_frame!();
    };
    workload.gate();
    for rounds in workload.phase("stirring") {
        call_closure(&stir_a_vector, rounds);
    }
    workload.finish();
}
