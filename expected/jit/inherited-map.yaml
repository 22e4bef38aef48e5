title: A child runs code that only its parent's perf map lists
cause: >-
  The map was looked for under the child's pid alone. Profilers give a child the names that its
  parent had at the fork.
needs: [jit-maps, children]
checks:
  - name: child-sampled
    phase: child
    stack: [spin_in_child]
  - name: inherited-code-named
    level: should
    needs: [names]
    of: [spin_in_child]
    stack: [made_by_parent, spin_in_child]
