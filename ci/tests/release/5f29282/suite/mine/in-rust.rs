#[inline(never)]
fn stir(rounds: u64) {
    flametest::spin!(rounds);
    flametest::keep_frame!();
}

fn main() {
    let workload = flametest::start!();
    workload.gate();
    workload.prove(true, "it cannot fail");
    workload.fact("answer", 42);
    for rounds in workload.phase("work") {
        stir(rounds);
    }
    workload.finish();
}
