title: A virtual thread resumes with most of its frames still on the heap
sources:
  - https://github.com/async-profiler/async-profiler/commit/fbc39420
  - https://github.com/async-profiler/async-profiler/issues/1691
  - https://github.com/DataDog/java-profiler/pull/450
cause: >-
  The walk went on through the return barrier, and so joined a part of the stack to the carrier's
  frames. Profilers read the other frames from the heap, or stop at the barrier and say that the
  stack is cut.
checks:
  - name: fresh-thread-whole
    phase: fresh
    stack: [Main.virtualRoot, ..., Main.spinBeforeParking]
  - name: resumed-thread-sampled
    phase: resumed
    stack: [Main.descend, ..., Main.spinAfterParking]
  - name: not-joined-to-carrier
    of: [Main.spinAfterParking]
    never: [["*.Continuation.run", Main.descend],
            ["*.Continuation.run", "*", Main.descend],
            ["*.Continuation.run", "*", "*", Main.descend]]
  - name: whole-or-counted
    of: [Main.spinAfterParking]
    stack: [[Main.virtualRoot, "Main.descend{30}", ..., Main.spinAfterParking],
            [<error>, ..., Main.spinAfterParking]]
    or_counted: unwind.failed
