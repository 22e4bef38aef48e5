// Rust calls a C++ function in an anonymous namespace. Both names start with _ZN, and a demangler for
// Rust accepts both.
// sources: lookalike-names.native.cc
// build: -C debuginfo=0
extern "C" {
    fn enter_cxx(rounds: std::os::raw::c_ulong);
}

#[inline(never)]
fn call_from_rust(rounds: u64) {
    // SAFETY: it only counts.
    unsafe { enter_cxx(rounds as _) };
    flametest::keep_frame!();
}

fn main() {
    let workload = flametest::start!();
    workload.gate();
    for rounds in workload.phase("mixed") {
        call_from_rust(rounds);
    }
    workload.finish();
}
