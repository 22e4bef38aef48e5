title: Goroutines' stacks of 40 and 1,500 frames
cause: >-
  A fixed buffer or a bounded loop ends the walk, and the sample is dropped or passed off as whole.
  Profilers keep the innermost frames and add a root that marks the cut.
checks:
  - name: leaf-end-kept
    phase: recursing
    stack: ["main.recurse{16}", "main.spin?*", main.spin]
  - name: whole-at-40
    level: should
    of: [main.spinShallow]
    stack: [main.bothDepths, "main.recurse{40}", main.spinShallow]
  - name: whole-at-1500
    level: should
    of: [main.spinDeep]
    stack: [main.bothDepths, "main.recurse{1500}", main.spinDeep]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    of: [main.spinDeep]
    stack: [[main.bothDepths, ..., main.spinDeep], [<error>, ..., main.spinDeep]]
    or_counted: unwind.failed
