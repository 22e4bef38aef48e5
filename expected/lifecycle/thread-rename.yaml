title: A thread changes its name between two jobs
sources: [https://github.com/async-profiler/async-profiler/issues/511]
cause: >-
  The thread's name was read once, at its start or at the end of the run. Profilers take the name
  with each sample, or follow the kernel's records of changes.
checks:
  - name: sampled-before-rename
    phase: old
    stack: [renaming_thread, spin_under_old_name]
  - name: sampled-after-rename
    phase: new
    stack: [renaming_thread, spin_under_new_name]
  - name: old-name-shown
    level: should
    thread_name: old-name
    phase: old
    stack: [spin_under_old_name]
  - name: new-name-shown
    level: should
    thread_name: new-name
    phase: new
    stack: [spin_under_new_name]
