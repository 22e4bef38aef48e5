title: A Python program handles faults itself, with faulthandler
sources:
  - https://github.com/DataDog/dd-trace-py/pull/17998
  - https://github.com/DataDog/dd-trace-py/pull/15415
cause: >-
  The profiler reads frames under a SIGSEGV handler of its own, which the program replaced, or which
  kept a real fault from the program's. Profilers read by a system call, or pass on foreign faults.
racy: true
checks:
  - name: sampled-with-early-handler
    phase: early
    stack: [work_with_early_handler]
  - name: sampled-with-late-handler
    phase: late
    stack: [work_with_late_handler]
  - name: crashes-reported
    fact: crashes_unreported
    at_most: 0
