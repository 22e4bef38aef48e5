// The case of ci/tests/test_protocol.py.
fn work(workload: &flametest::Workload, share: f64) {
    for rounds in workload.phase_share("work", share) {
        flametest::spin!(rounds);
    }
}

fn main() {
    let workload = flametest::start!();
    let course = std::env::var("COURSE").unwrap();
    let reason = std::env::var("REASON").unwrap();
    if course == "hasty" {
        work(&workload, 1.0);
    }
    workload.gate();
    work(&workload, 1.0);
    work(&workload, 0.5);
    workload.fact("sum", 2);
    workload.fact("sum", 3);
    match course.as_str() {
        "skip" => workload.skip(&reason),
        "harmed" => workload.harmed(&reason),
        _ => workload.prove(course != "broken", &reason),
    }
    workload.finish();
}
