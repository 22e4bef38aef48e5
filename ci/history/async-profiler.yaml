peer: async-profiler
pinned: 4.6
fixes:
  - fix: https://github.com/async-profiler/async-profiler/pull/1781
    bug: the walk reads above the thread's stack
    unfixed: 4.5
    fixed: 4.6
    cases: harm/garbage-rbp
  - fix: https://github.com/async-profiler/async-profiler/pull/1771
    bug: a signal wipes a new thread's local storage
    adapter: async-profiler-jvm
    unfixed: 4.5
    fixed: 4.6
    cases: jvm/native-thread-attach
  - fix: https://github.com/async-profiler/async-profiler/pull/1769
    bug: it cannot attach to a JVM with over 2,048 libraries
    adapter: async-profiler-jvm
    unfixed: 4.4
    fixed: 4.5
    cases: real/jvm-libraries
  - fix: https://github.com/async-profiler/async-profiler/pull/1758
    bug: .debug_frame is not used
    unfixed: 4.4
    fixed: 4.5
    cases: unwinding/debug-frame-in-debug-file
  - fix: https://github.com/async-profiler/async-profiler/pull/1749
    bug: real-time signals pile up, which takes its wall-clock mode
    unfixed: 4.4
    fixed: 4.5
  - fix: https://github.com/async-profiler/async-profiler/commit/804df3ac
    bug: JDK 8 aborts with -Xcheck:jni
    adapter: async-profiler-jvm
    unfixed: 3.0  # in the releases between, another bug keeps it from that path
    fixed: 4.4
    cases: jvm/checked-jni:8
  - fix: https://github.com/async-profiler/async-profiler/commit/fbc39420
    bug: it walks past a virtual thread's barrier
    adapter: async-profiler-jvm
    unfixed: 4.3
    fixed: 4.4
    cases: jvm/virtual-threads
  - fix: https://github.com/async-profiler/async-profiler/pull/1599
    bug: the way it rearms a perf event can hang Linux 6.16 and 6.17
    unfixed: 4.2
    fixed: 4.3
  - fix: https://github.com/async-profiler/async-profiler/pull/1596
    bug: signals are blocked in the program's crash handler
    unfixed: 4.2
    fixed: 4.3
  - fix: https://github.com/async-profiler/async-profiler/pull/1449
    bug: a walk goes wrong in the prologue or epilogue of a compiled method
    adapter: async-profiler-jvm
    unfixed: 4.0
    fixed: 4.2
  - fix: https://github.com/async-profiler/async-profiler/issues/1319
    bug: a crash on a thread that is ending
    adapter: async-profiler-jvm
    unfixed: 4.0
    fixed: 4.1
    cases: jvm/ending-thread
  - fix: https://github.com/async-profiler/async-profiler/pull/1393
    bug: a walk ends in endless unknown frames
    adapter: async-profiler-jvm
    unfixed: 4.0
    fixed: 4.1
  - fix: https://github.com/async-profiler/async-profiler/pull/1387
    bug: a crash when it writes JFR after walking with vmx
    adapter: async-profiler-jvm
    unfixed: 4.0
    fixed: 4.1
  - fix: https://github.com/async-profiler/async-profiler/pull/1312
    bug: it parses libraries from within that parsing, and can overrun its table
    unfixed: 4.0
    fixed: 4.1
  - fix: https://github.com/async-profiler/async-profiler/pull/1263
    bug: the loader's unwind tables may not be read
    unfixed: 4.0
    fixed: 4.1
  - fix: https://github.com/async-profiler/async-profiler/pull/1298
    bug: its SIGSEGV handler can lack SA_SIGINFO
    unfixed: 4.0
    fixed: 4.1
  - fix: https://github.com/async-profiler/async-profiler/pull/1264
    bug: it patches a library that is being unloaded
    unfixed: 4.0
    fixed: 4.1
  - fix: https://github.com/async-profiler/async-profiler/pull/1220
    bug: it reads a library that is still being loaded
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/issues/843
    bug: it reads a library that is being unloaded
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/issues/759
    bug: it takes SIGPROF from the program's handler
    unfixed: 3.0
    fixed: 4.0
    cases: harm/late-exit-handler
  - fix: https://github.com/async-profiler/async-profiler/commit/78123a85
    bug: a program at a fixed address is misread
    unfixed: 3.0
    fixed: 4.0
    cases: basics/one-thread:no-pie
  - fix: https://github.com/async-profiler/async-profiler/pull/981
    bug: a crash when local references pile up
    adapter: async-profiler-jvm
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/commit/49cca40e
    bug: wrong names in a library whose first address is not 0
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/commit/ef64ae2f
    bug: wrong names in a library that has two mappings at offset 0
    unfixed: 3.0
    fixed: 4.0
    cases: shipped/small-lld-library
  - fix: https://github.com/async-profiler/async-profiler/pull/1165
    bug: children inherit its perf events, which is only a warning
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/pull/1074
    bug: it misses imports outside the PLT, and so cannot hook them
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/pull/1070
    bug: Rust names in the v0 mangling stay mangled, which is only a warning
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/pull/1068
    bug: missed ticks are left out of the total, which takes its ctimer mode
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/commit/7f712bb4
    bug: its hook of pthread_create calls itself, if a program starts it by its API
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/commit/6207d5dc
    bug: the walk reads code of the JVM that may be unreadable
    adapter: async-profiler-jvm
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/commit/03004b65
    bug: its signals keep a connect of JDK 8 from timing out
    adapter: async-profiler-jvm
    unfixed: 3.0
    fixed: 4.0
  - fix: https://github.com/async-profiler/async-profiler/commit/1be88389
    bug: a file with several mappings of code has names in the first alone
    unfixed: 3.0
    fixed: 4.0
    cases: shipped/code-segments
