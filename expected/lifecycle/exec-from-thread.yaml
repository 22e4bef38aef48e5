title: A thread that is not the leader calls exec
sources: [https://github.com/falcosecurity/libs/pull/336]
cause: >-
  The kernel ends the leader and gives its id to the thread that execs. That exit was taken for the
  end of the process, or the thread kept its old id. Profilers follow the process by its thread
  group, and reset its threads at the exec.
racy: true
checks:
  - name: new-image-sampled
    phase: new-image
    stack: [main, spin_after_exec_from_thread]
  - name: pid-kept
    process: main
    phase: new-image
    stack: [spin_after_exec_from_thread]
