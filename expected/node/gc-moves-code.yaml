title: The collector moves functions and their code
cause: >-
  What was known of an address outlived a collection. Profilers follow V8's events for moved code,
  or check what they have cached against the object that is there now.
checks:
  - name: moved-functions-named
    phase: moved
    stack: [movedOptimised, ..., movedBaseline, ..., movedInterpreted]
