title: multiprocessing starts workers by spawn and by its fork server
cause: >-
  Only forks of the program itself were followed, or a worker's samples were written by an exit
  handler, which multiprocessing skips. Profilers follow all descendants, and save as they go.
needs: [children]
checks:
  - name: spawned-worker-sampled
    phase: spawn
    stack: [worker_main, ..., spin_in_spawned]
  - name: served-worker-sampled
    phase: forkserver
    stack: [worker_main, ..., spin_in_served]
  - name: workers-end-well
    cause: What the profiler left in the environment or in the main module broke a worker.
    fact: failed_workers
    at_most: 0
