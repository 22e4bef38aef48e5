title: The JVM's interpreter enters a tiny method again and again
sources:
  - https://github.com/async-profiler/async-profiler/issues/1229
cause: >-
  While the interpreter builds a frame, its return address is in a register and its method is not
  yet stored. Profilers know that state by the address, and go on from the caller's frame.
checks:
  - name: stacks-reach-compiled-code
    phase: calls
    stack: [Main.compiledCaller]
  - name: interpreted-callers-shown
    level: should
    needs: [jit-metadata]
    of: [Main.compiledCaller]
    stack: [Main.compiledCaller, Main.interpretedCaller, Main.callOften]
