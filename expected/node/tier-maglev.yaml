title: Two functions are Maglev's code
sources:
  - https://github.com/nodejs/node/pull/63865
  - https://github.com/google/pprof-nodejs/issues/283
cause: >-
  Maglev's kind of code was unknown. Profilers treat it as optimised code.
checks:
  - name: compiled-functions-named
    phase: compiled
    stack: [maglevCaller, ..., maglevLeaf]
  - name: calls-on-their-lines
    level: should
    cause: >-
      V8 leaves the table of positions of Maglev's code empty. The place of a call is only in the
      data for deoptimisation, under its return address.
    needs: [jit-metadata]
    of: [maglevLeaf]
    stack: [[maglevCaller@line=maglev-first], [maglevCaller@line=maglev-second]]
  - name: second-call-seen
    level: should
    needs: [jit-metadata]
    of: [maglevCaller@line=maglev-second]
    stack: [maglevCaller, ..., maglevLeaf]
