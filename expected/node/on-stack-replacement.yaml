title: A loop is compiled while it runs
cause: >-
  The code was found through the function's object, which does not point to code for a loop.
  Profilers find it by the address that runs, or else give the function without a line.
checks:
  - name: replaced-function-named
    phase: loop
    stack: [replacedLoop, ..., belowReplaced]
  - name: not-doubled
    of: [belowReplaced]
    never: [replacedLoop, ..., replacedLoop]
  - name: call-on-its-line
    level: should
    needs: [jit-metadata]
    of: [belowReplaced]
    stack: [replacedLoop@line=in-loop]
