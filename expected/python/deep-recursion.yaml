title: A Python function calls itself 500 times
cause: >-
  The walk has a limit, and dropped the sample or its innermost frames on reaching it. Profilers
  keep the frames nearest to the leaf, and mark the cut.
checks:
  - name: leaf-kept
    phase: deep
    stack: [descend, ..., spin_at_bottom]
  - name: whole-or-marked
    level: should
    of: [spin_at_bottom]
    stack: [[start_descent, ..., spin_at_bottom], [<error>, ..., spin_at_bottom]]
