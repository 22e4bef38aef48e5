title: Threads have other names than their process
cause: >-
  The name was read from /proc/PID/comm, or kept for each process, and that is the main thread's.
  Profilers take the name of the sampled thread, which a new thread inherits from its creator.
needs: [thread-names]
parallel: true
checks:
  - name: reader-has-own-name
    thread_name: reader
    phase: reader
    stack: [spin_as_reader]
  - name: writer-has-own-name
    thread_name: writer
    phase: writer
    stack: [spin_as_writer]
