title: Java stacks of 50 and 600 frames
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
  - name: leaf-end-kept-at-600
    phase: depth-600
    stack: ["Main.recurse{16}", Main.spinAtDepth600]
  - name: whole-at-600
    level: should
    of: [Main.spinAtDepth600]
    stack: [Main.enter, "Main.recurse{600}", Main.spinAtDepth600]
  - name: whole-or-counted
    of: [Main.spinAtDepth600]
    stack: [[Main.enter, ..., Main.spinAtDepth600], [<error>, ..., Main.spinAtDepth600]]
    or_counted: unwind.failed
