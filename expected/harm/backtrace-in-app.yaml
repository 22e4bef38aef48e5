title: The program registers unwind tables and walks its own stack in a loop
sources: [https://github.com/tikv/pprof-rs/pull/85]
cause: >-
  The signal handler unwinds with libgcc, and has interrupted libgcc while it holds the mutex of the
  registered tables. A guard around dl_iterate_phdr does not cover that lock. Profilers drop samples
  in libgcc, or bring an unwinder that shares nothing with the program.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_before_unwinding]
  - name: own-unwinding-sampled
    level: should
    cause: >-
      Samples in libgcc were dropped to avoid its lock. An unwinder that shares nothing with the
      program can keep them.
    needs: [unwind-tables]
    phase: unwinding
    stack: [main, unwind_own_stack]
