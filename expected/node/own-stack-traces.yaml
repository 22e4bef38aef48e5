title: The program has its own Error.prepareStackTrace and limit
cause: >-
  The profiler took its stacks from errors, or set these properties for itself. Profilers walk the
  stack through V8's own interface, and leave Error as it is.
checks:
  - name: deeper-than-the-limit
    phase: tracing
    stack: [aboveOwnLimit, ..., belowOwnLimit]
