title: Java methods call from two lines each, one of them out of order
cause: >-
  The line was that of the method's start or of the next bytecode, or the line table was taken to be
  in order of lines. Profilers look up the bytecode index of the call itself.
shows_on: [8]
checks:
  - name: body-sampled
    phase: body
    stack: [Main.compiled, ..., Main.spinFromBody]
  - name: head-sampled
    phase: head
    stack: [Main.compiled, ..., Main.spinFromHead]
  - name: body-calls-on-their-lines
    needs: [jit-metadata]
    of: [Main.spinFromBody]
    stack: [Main.compiled@line=compiled-body, Main.interpreted@line=interpreted-body]
  - name: head-calls-on-their-lines
    needs: [jit-metadata]
    of: [Main.spinFromHead]
    stack: [Main.compiled@line=compiled-head, Main.interpreted@line=interpreted-head]
