title: A return address lies in no executable mapping
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  An unknown address is taken to mean that the mappings are stale, so the sample is dropped while
  they are read again. Profilers keep the frames below it, and count the reason.
checks:
  - name: leaf-kept
    phase: damaged
    stack: [damaged_phase, spin_below_damage]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    needs: [unwind-tables]
    of: [[spin_below_damage], [<error>, $]]  # some keep only the mark
    stack:
      - [main, damaged_phase, spin_below_damage]
      - [<error>, ..., spin_below_damage]
      - [<error>, $]
    or_counted: unwind.failed
  - name: reason-counted
    level: should
    needs: [unwind-tables]
    phase: damaged
    counter: unwind.no_mapping
