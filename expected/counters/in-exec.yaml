title: Samples land inside execve, between two programs
cause: >-
  The saved registers are the old program's until execve returns, but its memory is gone long
  before. Profilers see that the task is in execve, keep the kernel's frames, and count the sample
  apart from real failures.
checks:
  - name: ordinary-stacks-whole
    phase: ordinary
    stack: [main, ordinary_phase, spin_in_ordinary_code]
  - name: reason-counted
    level: should
    needs: [children, kernel-frames]
    process: child
    counter: unwind.in_exec
    at_least: 1
