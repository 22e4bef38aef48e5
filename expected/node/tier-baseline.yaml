title: Two functions are Sparkplug's code
cause: >-
  A frame of baseline code was read as the interpreter's or as TurboFan's. Profilers look at the
  kind of the code, and map its address to bytecode and that to a line.
shows_on: [24]
checks:
  - name: compiled-functions-named
    phase: compiled
    stack: [baselineCaller, ..., baselineCallee]
  - name: calls-on-their-lines
    needs: [jit-metadata]
    of: [baselineCallee]
    stack: [[baselineCaller@line=baseline-first], [baselineCaller@line=baseline-second]]
  - name: second-call-seen
    needs: [jit-metadata]
    of: [baselineCaller@line=baseline-second]
    stack: [baselineCaller, ..., baselineCallee]
