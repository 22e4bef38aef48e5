title: Time is spent in the vDSO
sources:
  - https://github.com/async-profiler/async-profiler/pull/1641
  - https://github.com/tikv/pprof-rs/pull/111
  - https://github.com/JuliaLang/julia/pull/63057
cause: >-
  The vDSO has no file to open, and on some processors no unwind tables. Profilers read its image
  from memory, once for each word size, and follow its frame pointers where tables are missing.
builds: [glibc-static, i386]
checks:
  - name: callers-survive
    needs: [unwind-tables]
    phase: clock
    stack: [main, poll_clock, read_clock]
  - name: vdso-sampled
    phase: clock
    stack: [[poll_clock], ["*clock_gettime*"], ["*@[vdso]"], ["*@linux-vdso*"], ["*@linux-gate*"]]
  # A 32-bit libc calls a second wrapper, and a helper that reads the pc, on its way to the vDSO.
  - name: leaf-in-vdso
    level: should
    cause: >-
      The vDSO's mapping has no file, so its frames got no module, or a neighbour's. Profilers keep
      it as [vdso].
    of: [["*clock_gettime*", "*"], ["*@[vdso]"], ["*@linux-vdso*"], ["*@linux-gate*"]]
    stack: [["*@[vdso]", $], ["*@linux-vdso*", $], ["*@linux-gate*", $], ["*@libc.so*", $]]
  # So that the check above cannot be met by putting every leaf in libc.
  - name: vdso-shown
    level: should
    cause: >-
      The vDSO's mapping has no file, so its frames got no module, or a neighbour's. Profilers keep
      it as [vdso].
    of: [["*@[vdso]"], ["*@linux-vdso*"], ["*@linux-gate*"]]
    stack: [["*@[vdso]", $], ["*@linux-vdso*", $], ["*@linux-gate*", $]]
