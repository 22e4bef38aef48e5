title: A function realigns the stack and has an array of variable length
sources: [https://github.com/gperftools/gperftools/issues/1225]
cause: >-
  gcc keeps the old stack pointer in a spare register, then in the frame, and says so with DWARF
  expressions that are stale at the end of the epilogue. Profilers evaluate the expressions, and
  check each address before they read it.
builds: [gcc-no-fp, clang, i386]
checks:
  - name: leaf-sampled
    phase: work
    stack: [spin_below_realigned]
  - name: stack-whole
    of: [spin_below_realigned]
    stack: [main, call_with_work, realigned_function, spin_below_realigned]
