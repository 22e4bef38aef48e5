title: The program loads 270 of the system's libraries, and works in some of them
cause: >-
  The profiler has a limit on libraries, cannot read one of these, or fell behind as they were
  loaded. The cases of mappings/ that fail with it narrow that down.
checks:
  - name: time-accounted
    phase: libraries
    stack: ["*"]
  - name: libraries-keep-callers
    level: should
    needs: [unwind-tables]
    phase: libraries
    stack: [main, use_libraries]
