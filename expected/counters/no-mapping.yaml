title: A return address lies in no executable mapping
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  An unknown address is taken to mean that the mappings are stale, so the sample is dropped while
  they are read again. Profilers keep the frames below it, and count the reason.
checks:
  - name: leaf-kept
    phase: damaged
    stack: [damaged_phase, spin_below_damage]
  - name: reason-counted
    needs: [unwind-tables]
    phase: damaged
    counter: unwind.no_mapping
