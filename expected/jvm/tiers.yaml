title: A Java stack has a frame of the interpreter and of each compiler
cause: >-
  One of the code cache's heaps was not searched, or the step between two kinds of frame was wrong.
  The interpreter keeps its caller's stack pointer in its frame, and compiled frames have a fixed
  size.
shows_on: [8, 25]
checks:
  - name: compiled-frames-shown
    phase: tiers
    stack: [Main.compiledQuickly, ..., Main.compiledFully]
  - name: each-tier-named
    needs: [jit-metadata]
    of: [Main.compiledFully]
    stack: [Main.compiledQuickly, Main.interpreted, Main.compiledFully, $]
