title: Java stacks of 50 and 1,000 frames
sources:
  - https://github.com/async-profiler/async-profiler/issues/525
cause: >-
  A fixed buffer ends the walk, and the sample is dropped or passed off as whole. Profilers keep the
  innermost frames, and add a root that marks the cut.
checks:
  - name: leaf-end-kept-at-50
    phase: depth-50
    stack: ["Main.recurse{16}", Main.spinAtDepth50]
  - name: whole-at-50
    level: should
    of: [Main.spinAtDepth50]
    stack: [Main.enter, "Main.recurse{50}", Main.spinAtDepth50]
  - name: leaf-end-kept-at-1000
    phase: depth-1000
    stack: ["Main.recurse{16}", Main.spinAtDepth1000]
  - name: whole-at-1000
    level: should
    of: [Main.spinAtDepth1000]
    stack: [Main.enter, "Main.recurse{1000}", Main.spinAtDepth1000]
  - name: whole-or-counted
    of: [Main.spinAtDepth1000]
    stack: [[Main.enter, ..., Main.spinAtDepth1000], [<error>, ..., Main.spinAtDepth1000]]
    or_counted: unwind.failed
