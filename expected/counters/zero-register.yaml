title: A return address in the middle of the stack is zero
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  Some runtimes end a stack with a zero return address, so any zero is taken for the root.
  Profilers count a stack as whole only where the unwind rules end it, or the frame pointer is zero
  too.
checks:
  - name: leaf-kept
    phase: damaged
    stack: [damaged_phase, spin_below_damage]
  - name: reason-counted
    level: should
    needs: [unwind-tables]
    phase: damaged
    counter: unwind.zero_register
