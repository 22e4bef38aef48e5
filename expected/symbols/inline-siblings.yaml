title: Two functions are inlined side by side into a third
cause: >-
  The profiler chose among a function's inlined calls without the address. Of the entries below a
  function, only the one whose ranges hold the address belongs to the stack.
builds: [compilers]
checks:
  - name: elder-sampled
    phase: elder
    stack: [run_elder, holds_siblings]
  - name: younger-sampled
    phase: younger
    stack: [run_younger, holds_siblings]
  - name: siblings-not-confused
    of: [holds_siblings]
    never: [[run_elder, ..., younger_inlined], [run_younger, ..., elder_inlined]]
  - name: each-sibling-shown
    level: should
    needs: [names]
    of: [holds_siblings]
    stack: [[run_elder, holds_siblings, elder_inlined], [run_younger, holds_siblings, younger_inlined]]
