title: A leaf has no frame
cause: >-
  The walk took all Go code to have frame pointers, and skipped the leaf's caller. Profilers read
  the frame's size at that address from the runtime's table or from .debug_frame.
checks:
  - name: leaf-sampled
    phase: frameless
    stack: [main.leafWithoutFrame]
  - name: caller-not-skipped
    needs: [unwind-tables]
    of: [main.leafWithoutFrame]
    stack: [main.callerOfCaller, main.callerOfLeaf, main.leafWithoutFrame]
