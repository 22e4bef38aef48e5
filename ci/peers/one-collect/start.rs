//! Usage: record HZ PID FILE
//!
//! Samples a process with one-collect's default settings until SIGINT, and writes a nettrace file.

use one_collect::helpers::exporting::formats::nettrace::NetTraceFormat;
use one_collect::helpers::exporting::{ExportMachine, ExportSettings, UniversalExporter};
use one_collect::Writable;
use std::cell::RefCell;
use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// What has been collected, until we have said that we are ready.
    static STARTING: RefCell<Option<Writable<ExportMachine>>> = const { RefCell::new(None) };
}

extern "C" fn interrupt(_signal: libc::c_int) {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// one-collect samples at once, and reads the mappings beside that. Until it has them, a stack is a
/// leaf alone.
fn has_mappings(machine: &Writable<ExportMachine>) -> bool {
    let machine = machine.borrow();
    let mut processes = machine.processes();
    processes.any(|process| !process.mappings().is_empty())
}

/// one-collect asks this between its reads of the events.
fn should_stop() -> bool {
    STARTING.with_borrow_mut(|starting| {
        if starting.take_if(|machine| has_mappings(machine)).is_some() {
            println!("recording");
        }
    });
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
    let exporter = UniversalExporter::new(settings).with_export_hook(|machine| {
        STARTING.set(Some(machine.clone()));
        Ok(())
    });
    let machine = exporter.parse_until("flametest", should_stop)?;
    let mut machine = machine.borrow_mut();
    machine.capture_and_resolve_symbols();
    Ok(machine.to_net_trace(|_| true, file)?)
}
