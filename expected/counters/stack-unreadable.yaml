title: An unwind rule points into memory that cannot be read
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  The result of a read is not checked, so the walk goes on from zeroes, or faults inside the
  program. Profilers read through a call that can fail, keep the frames so far, and count the
  reason.
checks:
  - name: leaf-kept
    phase: damaged
    stack: [based_on_frame_pointer, damaged_phase, spin_below_damage]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    needs: [unwind-tables]
    of: [[spin_below_damage], [<error>, $]]  # some keep only the mark
    stack:
      - [main, based_on_frame_pointer, damaged_phase, spin_below_damage]
      - [<error>, ..., spin_below_damage]
      - [<error>, $]
    or_counted: unwind.failed
  - name: reason-counted
    level: should
    needs: [unwind-tables]
    phase: damaged
    counter: unwind.stack_unreadable
