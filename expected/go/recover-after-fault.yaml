title: A deferred function spins while it recovers from a fault
sources:
  - https://github.com/golang/go/issues/73664
cause: >-
  The caller of runtime.sigpanic made no call: its address is that of the faulting instruction.
  Profilers look that address up as it is.
checks:
  - name: deferred-function-sampled
    phase: recovering
    stack: [main.spinInDeferred, main.spin]
  - name: crosses-the-panic
    level: should
    of: [main.spinInDeferred]
    stack: [main.faultAndRecover, main.copyFromNil, ..., main.spinInDeferred]
