title: A second interpreter and its thread exist before the profiler attaches
sources: [https://github.com/P403n1x87/austin/commit/2ad9edc1b7ce594dac9e430c1163bc80fd10958e]
cause: >-
  Only one interpreter was read: the head of the runtime's list at the attach, which is the newest,
  or the main one. Profilers walk the whole list for each sample.
modes: [attach, system]
checks:
  - name: host-sampled
    phase: host
    stack: [spin_in_old_host]
  - name: guest-sampled
    phase: guest
    stack: [spin_in_old_guest]
