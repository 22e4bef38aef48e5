title: A part of CPython's own test suite runs
cause: >-
  A test that fails only under the profiler has seen its frames, hooks or references in the
  interpreter. If samples are missing, the profiler lost its way in code that was not made for it.
builds: [dynamic]  # its tests load the extension _testcapi
checks:
  - name: tests-sampled
    phase: tests
    stack: [run_test_suite]
