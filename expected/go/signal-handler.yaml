title: A thread spends its time in the runtime's signal handler
cause: >-
  The walk ended at runtime.sigtramp, as the runtime's own tracebacks do, and the stack passed for
  whole. Profilers go on from the registers in the signal's frame, or count a failure.
needs: [kernel-frames]
checks:
  - name: signalling-sampled
    phase: signalling
    stack: [[main.signalOwnThread], ["*@kernel"], ["runtime.sig*"]]
  - name: handler-whole-or-counted
    of: ["runtime.sigtramp*"]
    stack: [[main.callerOfSender, ..., "runtime.sigtramp*"], [<error>, ..., "runtime.sigtramp*"]]
    or_counted: unwind.failed
