//! Usage: record HZ PID FILE
//!
//! Samples a process with one-collect's default settings until SIGINT, and writes a nettrace file.

use one_collect::helpers::exporting::formats::nettrace::NetTraceFormat;
use one_collect::helpers::exporting::{ExportSettings, UniversalExporter};
use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Once;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

extern "C" fn interrupt(_signal: libc::c_int) {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// one-collect first asks this once its events are enabled.
fn should_stop() -> bool {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| println!("recording"));
    INTERRUPTED.load(Ordering::Relaxed)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [hz, pid, file] = arguments.as_slice() else {
        return Err("usage: record HZ PID FILE".into());
    };
    // SAFETY: the handler only stores to an atomic.
    unsafe { libc::signal(libc::SIGINT, interrupt as *const () as libc::sighandler_t) };

    let settings = ExportSettings::default()
        .with_cpu_profiling(hz.parse()?)
        .with_target_pid(pid.parse()?);
    let machine = UniversalExporter::new(settings).parse_until("flametest", should_stop)?;
    let mut machine = machine.borrow_mut();
    machine.capture_and_resolve_symbols();
    Ok(machine.to_net_trace(|_| true, file)?)
}
