title: The perf map is written after all the samples
cause: >-
  The map was looked for once, too early. Profilers look again at the end for the addresses that
  still have no name.
needs: [jit-maps]
checks:
  - name: leaf-sampled
    phase: generated
    stack: [spin_under_generated]
  - name: generated-code-named
    level: should
    needs: [names]
    of: [spin_under_generated]
    stack: [listed_last, spin_under_generated]
