title: Python works in a finally block and in a handler, after an exception
cause: >-
  The profiler keeps a stack of its own, and missed the frames that an exception left; or it misread
  the line of a handler, whose instructions the compiler moves to the function's end.
checks:
  - name: catcher-sampled
    phase: raised
    stack: [catch_error, ..., "spin_in_*"]
  - name: left-frames-gone
    of: ["spin_in_*"]
    never: [[raise_from_depth], [clean_up, ..., spin_in_handler]]
  - name: line-of-finally
    needs: [lines]
    of: [spin_in_finally]
    stack: [clean_up@line=in-finally]
  - name: line-of-handler
    needs: [lines]
    of: [spin_in_handler]
    stack: [catch_error@line=in-handler]
