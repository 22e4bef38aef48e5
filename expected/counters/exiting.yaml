title: Samples land in a thread that has given up its address space
cause: >-
  An exiting thread has no address space, just like a kernel thread. Profilers tell the two apart
  by the task's flags, keep the kernel's frames, and count the sample apart from real failures.
checks:
  - name: ordinary-stacks-whole
    phase: ordinary
    stack: [main, ordinary_phase, spin_in_ordinary_code]
  - name: reason-counted
    level: should
    needs: [children, kernel-frames]
    process: child
    counter: unwind.exiting
    at_least: 1
