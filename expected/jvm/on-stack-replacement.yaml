title: A Java loop is compiled while it runs
cause: >-
  Code for on-stack replacement is not the method's own code, and is entered without a call.
  Profilers find code by its address in the code cache, and show one frame for it.
checks:
  - name: loop-sampled
    phase: loop
    stack: ["Main$Loop.run"]
  - name: one-frame-below-its-caller
    of: ["Main$Loop.run"]
    stack: [Main.callNewCopy, "Main$Loop.run", $]
