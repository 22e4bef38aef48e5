title: A hot loop is made of inlined calls
sources: [https://github.com/golang/go/issues/50996]
cause: >-
  An address that stands for an inlined call had been seen as a leaf, and its location was used
  again, so the inlined callee became a call of its own. Profilers keep all calls that are inlined
  at one address in one location, outermost last. Go mended that in 1.19.
racy: true
shows_on: [stripped]
checks:
  - name: holder-sampled
    phase: inlined
    stack: [main.callerOfHolder, main.holdInlinedCalls]
  - name: inlined-calls-in-order
    never:
      - [main.callerOfHolder, main.scramble]
      - [main.scramble, main.scrambleAndDivide]
      - ["main.scramble*", main.holdInlinedCalls]
