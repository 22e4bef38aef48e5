title: A forked child works without exec
sources:
  - https://github.com/mstange/samply/issues/60
  - https://github.com/KDAB/perfparser/pull/10
  - https://github.com/gperftools/gperftools/issues/546
cause: >-
  The child inherits its mappings, so no event announces them, and it inherits no timer. Profilers
  copy the parent's mappings at the fork; one that is a library starts a new timer there and forgets
  the parent's samples.
needs: [children]
checks:
  - name: parent-sampled
    phase: parent
    stack: [main, spin_before_fork]
  - name: parent-sampled-after-fork
    phase: parent-after-fork
    stack: [main, spin_after_fork]
  - name: child-sampled
    phase: child
    stack: [main, work_in_child, spin_in_forked_child]
  - name: child-has-own-pid
    process: child
    phase: child
    stack: [spin_in_forked_child]
