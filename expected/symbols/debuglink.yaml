title: The names are in a separate debug file beside the program
sources:
  - https://github.com/async-profiler/async-profiler/pull/23
  - https://github.com/iovisor/bcc/pull/1111
  - https://github.com/KDAB/hotspot/issues/265
cause: >-
  The profiler read only the program, or looked for debug files only by build id. Profilers also
  follow .gnu_debuglink to the program's folder, its .debug folder and /usr/lib/debug, and check the
  CRC.
checks:
  - name: stripped-program-sampled
    phase: stripped
    stack: [main, exported_caller]
  - name: named-from-debug-file
    level: should
    needs: [names]
    of: [exported_caller]
    stack: [exported_caller, spin_named_in_debug_file]
