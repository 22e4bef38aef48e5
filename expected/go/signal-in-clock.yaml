title: Go reads the clock through the vDSO
sources:
  - https://github.com/golang/go/issues/24925
  - https://github.com/golang/go/issues/40697
  - https://github.com/golang/go/issues/24142
cause: >-
  The stack was switched for the vDSO, and the walk crashed there or blamed no Go function.
  Profilers follow the frame pointer of time.now, or read the runtime's vdsoSP and vdsoPC.
checks:
  - name: time-goes-to-the-caller
    phase: clock
    stack: [main.callerOfClock]
