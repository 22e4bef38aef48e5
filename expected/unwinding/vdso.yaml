title: Time is spent in the vDSO
sources:
  - https://github.com/async-profiler/async-profiler/pull/1641
  - https://github.com/tikv/pprof-rs/pull/111
  - https://github.com/JuliaLang/julia/pull/63057
cause: >-
  The vDSO has no file to open, and on some processors no unwind tables. Profilers read its image
  from memory, once for each word size, and follow its frame pointers where tables are missing.
builds: [glibc-static]
checks:
  - name: callers-survive
    needs: [unwind-tables]
    phase: clock
    stack: [main, poll_clock, read_clock]
  - name: vdso-sampled
    phase: clock
    stack: [[poll_clock], ["*clock_gettime*"], ["*@[vdso]"], ["*@linux-vdso*"]]
  - name: leaf-in-vdso
    level: should
    of: [["*clock_gettime*", "*"], ["*@[vdso]"], ["*@linux-vdso*"]]
    stack: [["*@[vdso]", $], ["*@linux-vdso*", $]]
