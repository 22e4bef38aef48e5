title: The hot loop was inlined from another file
sources:
  - https://github.com/nodejs/node/pull/18298
cause: >-
  The position of the running instruction was not looked up, or an inlined function got the script
  of the one that holds it. Profilers take each inlined function's own name and script.
shows_on: [22]
checks:
  - name: holder-sampled
    phase: inlined
    stack: [callsTheHolder, ..., holdsTheLoop]
  - name: inlined-leaf-shown
    level: should
    needs: [jit-metadata]
    of: [holdsTheLoop]
    stack: [holdsTheLoop, inlinedLoop]
  - name: inlined-leaf-in-its-file
    level: should
    needs: [jit-metadata]
    of: [holdsTheLoop]
    stack: [holdsTheLoop@line=call-of-inlined-leaf, inlinedLoop@line=loop-of-inlined-leaf]
