# C and C++. Their workload library is in the folder above.
runtime: native
suffixes: [.c, .cc, .cpp]
comment: //
tool: gcc
tool_variable: CC
packages: [gcc, g++]
disassembled: true
truth_adds: [tids, threads, warmup_tid, program_mtime_ns]
control: basics/one-thread
own_samples: false
optional: false
early_warm_up: true
# A native program can embed any runtime, so every spelling applies.
