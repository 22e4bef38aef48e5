title: Two Python threads compete, and each is owed its own time
sources: [https://github.com/benfred/py-spy/issues/711]
cause: >-
  Only the main thread runs signal handlers, so it got the samples of both; or one thread's frames
  were read for the other. Profilers find the state of the thread that is running.
parallel: true
shows_on: [3.14t]
checks:
  - name: main-thread-gets-its-time
    phase: left
    stack: [left_rival, ..., shared_step, ..., spin_for_left]
  - name: other-thread-gets-its-time
    phase: right
    stack: [right_rival, ..., shared_step, ..., spin_for_right]
  - name: line-in-other-thread
    cause: >-
      Without the GIL, a frame points into its thread's own copy of the instructions. Profilers
      count from the start of that copy.
    needs: [lines]
    of: [spin_for_right]
    stack: [shared_step@line=shared-call, ..., spin_for_right]
