title: A Java method is called through a method handle
cause: >-
  A call through a method handle may keep the caller's stack pointer in the frame pointer, and
  passes through lambda forms that have no source. Profilers know such a call site by its return
  address.
checks:
  - name: target-sampled
    phase: handle
    stack: [Main.spinBehindHandle]
  - name: caller-reached
    of: [Main.spinBehindHandle]
    stack: [Main.enter, Main.callHandle, ..., Main.spinBehindHandle]
