title: The program's file is deleted before the profiler attaches
sources:
  - https://github.com/benfred/py-spy/issues/109
  - https://github.com/async-profiler/async-profiler/issues/572
  - https://github.com/google/pprof/issues/386
cause: >-
  The memory map shows a path that ends in "(deleted)", which cannot be opened. Profilers open
  /proc/PID/map_files/RANGE or /proc/PID/exe, which lead to the file itself.
modes: [attach, system]
checks:
  - name: deleted-program-sampled
    phase: deleted
    stack: [kept_spin]
  - name: deleted-program-named
    level: should
    needs: [file-identity]
    of: [kept_spin]
    stack: [call_from_deleted_program, kept_spin]
  - name: deleted-program-unwound
    level: should
    needs: [file-identity]
    of: [kept_spin]
    stack: [main, call_from_deleted_program, kept_spin]
