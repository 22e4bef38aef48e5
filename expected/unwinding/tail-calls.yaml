title: The leaf is reached by two tail calls
cause: >-
  The call before the return address names another function than the one that runs. Profilers that
  check a return address accept any call there, and restore the missing frames only where DWARF's
  call sites leave one way to do it.
builds: [gcc-no-fp, clang]
checks:
  - name: leaf-sampled
    phase: leaf
    stack: [spin_after_tail_calls]
  - name: true-caller-follows
    of: [spin_after_tail_calls]
    stack:
      - [main, make_call, spin_after_tail_calls]
      - [main, make_call, first_hop, second_hop, spin_after_tail_calls]
