title: The program relies on its RUNPATH, on RTLD_NEXT and on dlerror
sources:
  - https://github.com/bloomberg/memray/issues/212
  - https://github.com/namhyung/uftrace/issues/1904
cause: >-
  The profiler wraps a function of the loader, which then takes the wrapper for its caller.
  Profilers search the real caller's path themselves, or learn of libraries without a wrapper.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_with_error_pending]
  - name: own-search-path-used
    fact: libraries_not_found
    at_most: 0
  - name: next-symbol-right
    fact: wrong_next_symbols
    at_most: 0
  - name: no-error-invented
    cause: >-
      The profiler's wrapper of dlopen made a call of its own that failed, and left the message to
      the program. Profilers clear it with dlerror.
    fact: errors_invented
    at_most: 0
  - name: own-error-kept
    level: should
    cause: >-
      A wrapper or the handler called the loader, which cleared the program's message. Profilers
      look the real functions up once, as they start.
    fact: errors_lost
    at_most: 0
