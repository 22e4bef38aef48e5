title: Two functions take turns at resuming one generator
sources:
  - https://github.com/python/cpython/issues/151436
cause: >-
  The callers of a frame were cached by that frame's address, or read while the thread ran on.
  Profilers read the whole list of frames at the moment of the sample.
checks:
  - name: generator-sampled
    phase: turns
    stack: [shared_generator]
  - name: first-caller-shown
    of: [spin_for_first]
    stack: [first_caller, ..., shared_generator, ..., spin_for_first]
  - name: second-caller-shown
    of: [spin_for_second]
    stack: [second_caller, ..., shared_generator, ..., spin_for_second]
