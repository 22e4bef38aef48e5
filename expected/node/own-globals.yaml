title: The program replaces the clocks and timers, and extends Array
sources:
  - https://github.com/nodejs/node/pull/51783
cause: >-
  The profiler timed or wrote its profile with objects that the program can change. Profilers keep
  their own references from the start, or do that work in native code.
shows_on: [20]
checks:
  - name: sampled-without-clocks
    phase: timeless
    stack: [underFakeClocks]
