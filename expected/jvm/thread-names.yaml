title: Java threads have names, and one takes its name after its start
sources:
  - https://github.com/async-profiler/async-profiler/issues/511
cause: >-
  The name was that of the process, or was read once when the thread started. Profilers take it with
  each sample, or read it again later.
needs: [thread-names]
checks:
  - name: reader-has-own-name
    thread_name: log reader
    phase: reader
    stack: [Main.spinAsReader]
  - name: writer-has-new-name
    level: should
    thread_name: log-writer-1
    phase: writer
    stack: [Main.spinAsWriter]
