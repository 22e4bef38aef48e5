title: Go's assembly works without a frame, below words that it has pushed
cause: >-
  The return address was taken from the top of the stack, or the frame pointer was trusted, which is
  still the caller's. Profilers read how far the stack pointer has moved at that address from the
  runtime's table.
checks:
  - name: routine-sampled
    phase: in-assembly
    stack: [workload/routines.withoutFrame]
  - name: callers-kept
    needs: [unwind-tables]
    of: [workload/routines.withoutFrame]
    stack: [main.callAssembly, ..., workload/routines.WithFrame, workload/routines.withoutFrame]
