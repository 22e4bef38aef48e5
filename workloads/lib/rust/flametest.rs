//! What a Rust workload needs: options, gates, timed phases and the truth. The C library does the
//! work.
//!
//! ```ignore
//! let workload = flametest::start!();
//! workload.gate();
//! for rounds in workload.phase("hashing") {
//!     hash_something(rounds);
//! }
//! workload.finish();
//! ```
use std::borrow::BorrowMut;
use std::ffi::{CString, OsStr};
use std::os::raw::{c_char, c_int, c_ulong};
use std::os::unix::ffi::OsStrExt;

/// `FtPace` of workload.h.
#[repr(C)]
struct Pace {
    phase: *const c_char,
    budget_ns: u64,
    start_ns: u64,
    last_ns: u64,
    wall_start_ns: i64,
    rounds: c_ulong,
    running: bool,
}

extern "C" {
    fn ft_start_case(id: *const c_char, argc: c_int, argv: *const *const c_char);
    fn ft_gate();
    fn ft_finish() -> !;
    fn ft_skip(format: *const c_char, ...) -> !;
    fn ft_harmed(format: *const c_char, ...) -> !;
    fn ft_broken(format: *const c_char, ...) -> !;
    fn ft_pace_begin(phase: *const c_char, share: f64) -> Pace;
    fn ft_pace_next(pace: *mut Pace) -> c_ulong;
    fn ft_pace_end(pace: *mut Pace);
    fn ft_fact(name: *const c_char, amount: i64);
    fn ft_progress();
}

/// The C library may keep the text, so it is never freed.
fn c_text(text: impl AsRef<OsStr>) -> *const c_char {
    let text = CString::new(text.as_ref().as_bytes()).expect("a text holds a zero byte");
    text.into_raw()
}

/// Reads the options. Call it first in `main`.
#[macro_export]
macro_rules! start {
    () => {
        $crate::Workload::start(option_env!("FT_CASE").unwrap_or("unnamed/case"))
    };
}

/// Burns about a microsecond a round. It is a macro so that the caller is the leaf.
#[macro_export]
macro_rules! spin {
    ($rounds:expr) => {
        let mut left: u64 = $rounds * 1000;
        while left > 0 {
            // SAFETY: the assembly is empty. It only hides the counter from the compiler.
            unsafe { std::arch::asm!("/* {0} */", inout(reg) left) };
            left -= 1;
        }
    };
}

/// Keeps the call before it from becoming a jump, which would leave the caller no frame.
#[macro_export]
macro_rules! keep_frame {
    () => {
        // SAFETY: the assembly is empty.
        unsafe { std::arch::asm!("") }
    };
}

/// One run of a case. That it exists shows that the C library has been started.
pub struct Workload(());

/// Yields how many rounds to do next, until this thread has used the CPU time of a phase.
pub struct Phase(Pace);

// SAFETY, for all that follows: the C library has been started, and texts end in a zero.
impl Workload {
    pub fn start(id: &str) -> Workload {
        let mut words: Vec<_> = std::env::args_os().map(c_text).collect();
        let count = words.len() as c_int;
        words.push(std::ptr::null());
        unsafe { ft_start_case(c_text(id), count, words.leak().as_mut_ptr()) };
        Workload(())
    }

    /// Waits until the profiler is attached, then warms up. Call it before the first phase.
    pub fn gate(&self) {
        unsafe { ft_gate() }
    }

    pub fn phase(&self, name: &str) -> Phase {
        self.phase_share(name, 1.0)
    }

    /// A share of a phase's time. Phases of one name add up.
    pub fn phase_share(&self, name: &str, share: f64) -> Phase {
        Phase(unsafe { ft_pace_begin(c_text(name), share) })
    }

    /// Adds to a number in the truth.
    pub fn fact(&self, name: &str, amount: i64) {
        unsafe { ft_fact(c_text(name), amount) }
    }

    /// Tells the harness that the case is not hung. Phases do so by themselves.
    pub fn progress(&self) {
        unsafe { ft_progress() }
    }

    /// The proof of a corner case: without it the case is broken.
    pub fn prove(&self, condition: bool, reason: &str) {
        if !condition {
            unsafe { ft_broken(c_text("%s"), c_text(reason)) }
        }
    }

    /// This machine cannot host the case.
    pub fn skip(&self, reason: &str) -> ! {
        unsafe { ft_skip(c_text("%s"), c_text(reason)) }
    }

    /// The profiler damaged the program.
    pub fn harmed(&self, reason: &str) -> ! {
        unsafe { ft_harmed(c_text("%s"), c_text(reason)) }
    }

    /// Writes the truth, waits until the profiler has stopped, and exits.
    pub fn finish(self) -> ! {
        unsafe { ft_finish() }
    }
}

/// The judge knows a phase's loop by a direct call of this function. rustc calls another crate
/// through a pointer, but a generic function is compiled into the workload's own.
#[inline(never)]
fn next_step<P: BorrowMut<Pace>>(mut pace: P) -> c_ulong {
    unsafe { ft_pace_next(pace.borrow_mut()) }
}

impl Iterator for Phase {
    type Item = u64;

    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        let rounds = next_step(&mut self.0);
        (rounds > 0).then_some(rounds as u64)
    }
}

impl Drop for Phase {
    fn drop(&mut self) {
        unsafe { ft_pace_end(&mut self.0) }
    }
}
