title: A filter's input, output and exit status are its own
sources: [https://github.com/async-profiler/async-profiler/pull/1165]
cause: The profiler used the program's standard streams, or ended the process in its own way.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_filters]
  - name: output-unchanged
    cause: >-
      The profiler read standard input, wrote to standard output, or ended the process before stdio
      was flushed. Profilers write their messages to standard error.
    fact: output_altered
    at_most: 0
  - name: status-unchanged
    cause: The profiler crashed at exit, or called exit with a status of its own.
    fact: status_altered
    at_most: 0
  - name: closed-streams-stay-closed
    level: should
    cause: >-
      A descriptor of the profiler's has the number of a standard stream, so the program reads or
      writes the profiler's file. Profilers move theirs above 2.
    fact: streams_taken
    at_most: 0
  - name: descriptors-closed-on-exec
    level: should
    cause: The program's children inherit a descriptor of the profiler's, which lacks O_CLOEXEC.
    fact: descriptors_left_to_children
    at_most: 0
