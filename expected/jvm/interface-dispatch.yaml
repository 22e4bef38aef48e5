title: An interface method is called on objects of four classes
sources:
  - https://github.com/async-profiler/async-profiler/issues/454
cause: >-
  In a dispatch stub, a prologue or an epilogue, the frame pointer is still the caller's, and the
  return address is on top of the stack. Profilers look at the instruction to tell.
checks:
  - name: dispatch-sampled
    phase: dispatch
    stack: [Main.outer]
  - name: caller-never-skipped
    level: should
    of: [Main.outer]
    stack: [Main.outer, Main.dispatchOften]
  - name: methods-below-their-caller
    level: should
    of: ["*.area"]
    stack: [Main.outer, Main.dispatchOften, "*.area", $]
