title: A JavaScript function calls itself 500 times
cause: >-
  The walk has a limit, and dropped the sample or its innermost frames on reaching it. Profilers
  keep the frames nearest to the leaf, and mark the cut.
checks:
  - name: leaf-kept
    phase: deep
    stack: [descendFurther, ..., loopAtBottom]
  - name: whole-or-marked
    level: should
    of: [loopAtBottom]
    stack: [[startDescent, ..., loopAtBottom], [<error>, ..., loopAtBottom]]
