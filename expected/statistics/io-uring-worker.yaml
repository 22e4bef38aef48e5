title: The time is spent in an io_uring worker
cause: >-
  The worker has a process's memory but no user stack, and its samples were dropped, or were unwound
  from the registers of the thread that made it. Profilers treat PF_IO_WORKER as a kernel thread.
needs: [kernel-frames]
checks:
  - name: worker-sampled
    phase: worker
    stack: ["io_wq_worker@kernel"]
  - name: no-user-frames-invented
    level: should
    of: ["io_wq_worker@kernel"]
    never: [[keep_worker_busy], [main]]
