title: Two functions are Maglev's code
sources:
  - https://github.com/nodejs/node/pull/63865
  - https://github.com/google/pprof-nodejs/issues/283
cause: >-
  Maglev's kind of code was unknown, or its positions were not read. Profilers treat it as optimised
  code.
checks:
  - name: compiled-functions-named
    phase: compiled
    stack: [maglevCaller, ..., maglevLeaf]
  - name: calls-on-their-lines
    needs: [jit-metadata]
    of: [maglevLeaf]
    stack: [[maglevCaller@line=maglev-first], [maglevCaller@line=maglev-second]]
  - name: second-call-seen
    needs: [jit-metadata]
    of: [maglevCaller@line=maglev-second]
    stack: [maglevCaller, ..., maglevLeaf]
