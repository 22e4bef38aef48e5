title: Calls go through functions made by eval and new Function
cause: >-
  A function whose script has no name or no file was dropped, or ended the walk. Profilers name the
  function, and leave its file empty.
checks:
  - name: evaluated-functions-named
    phase: evaluated
    stack: [aboveEvaluated, ..., madeByEval, ..., madeByNewFunction, ..., madeWithSourceUrl, ...,
            belowEvaluated]
