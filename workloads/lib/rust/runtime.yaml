runtime: native
suffixes: [.rs]
comment: //
tool: rustc
tool_variable: FT_RUSTC
packages: [rustc]
truth_adds: [tids, threads, warmup_tid, program_mtime_ns]
