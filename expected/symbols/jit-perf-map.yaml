title: Generated code is listed in a perf map that grows
sources:
  - https://github.com/ccfos/huatuo/pull/83
  - https://github.com/DataDog/ddprof/issues/560
cause: >-
  The map was read once, or its parser refused "0x" before a number. Profilers read what was
  appended when an address is unknown, and accept both spellings.
needs: [jit-maps]
checks:
  - name: generated-code-sampled
    phase: generated
    stack: [[spin_under_first], [spin_under_second]]
  - name: first-entry-named
    level: should
    needs: [names]
    of: [spin_under_first]
    stack: [jit_first, spin_under_first]
  - name: appended-entry-named
    level: should
    needs: [names]
    of: [spin_under_second]
    stack: [jit_second, spin_under_second]
