runtime: native
suffixes: [.rs]
comment: //
tool: rustc
tool_variable: FT_RUSTC
packages: [rustc]
disassembled: true
truth_adds: [tids, threads, warmup_tid, program_mtime_ns]
