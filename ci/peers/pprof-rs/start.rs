//! Starts pprof-rs in the program that preloads this library, at the rate `PPROF_RS_HZ`. When the
//! program exits, its profile goes to `PPROF_RS_OUTPUT`, followed by a dot and the pid.

use pprof::protos::Message;
use pprof::ProfilerGuard;
use std::error::Error;
use std::sync::OnceLock;
use std::{env, fs, process};

struct Session {
    guard: ProfilerGuard<'static>,
    pid: u32,
    output: String,
}

static SESSION: OnceLock<Session> = OnceLock::new();

#[cfg(not(feature = "blocklist"))]
fn start_sampling(hz: i32) -> pprof::Result<ProfilerGuard<'static>> {
    ProfilerGuard::new(hz)
}

/// With the list that the README of pprof-rs recommends.
#[cfg(feature = "blocklist")]
fn start_sampling(hz: i32) -> pprof::Result<ProfilerGuard<'static>> {
    pprof::ProfilerGuardBuilder::default()
        .frequency(hz)
        .blocklist(&["libc", "libgcc", "pthread", "vdso"])
        .build()
}

fn start() -> Result<(), Box<dyn Error>> {
    let pid = process::id();
    // The library stands for a program that calls pprof-rs itself, which its children do not.
    match env::var("PPROF_RS_PID") {
        Ok(profiled) if profiled != pid.to_string() => return Ok(()),
        _ => env::set_var("PPROF_RS_PID", pid.to_string()),
    }
    let output = format!("{}.{pid}", env::var("PPROF_RS_OUTPUT")?);
    let guard = start_sampling(env::var("PPROF_RS_HZ")?.parse()?)?;
    SESSION.get_or_init(|| Session { guard, pid, output });
    // SAFETY: the handler takes no arguments, and a preloaded library is never unloaded.
    unsafe { libc::atexit(at_exit) };
    Ok(())
}

fn write_profile() -> Result<(), Box<dyn Error>> {
    // A forked child has a copy of its parent's samples, which the parent reports.
    if let Some(session) = SESSION.get().filter(|session| session.pid == process::id()) {
        let profile = session.guard.report().build()?.pprof()?;
        fs::write(&session.output, profile.encode_to_vec())?;
    }
    Ok(())
}

extern "C" fn at_load() {
    start().expect("cannot start pprof-rs");
}

extern "C" fn at_exit() {
    write_profile().expect("cannot write the profile of pprof-rs");
}

#[used]
#[link_section = ".init_array"]
static AT_LOAD: extern "C" fn() = at_load;
