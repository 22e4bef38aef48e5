# ci/tests/test_sigprof.py also has a profiler really do most of these.
- case: harm/eintr
  bug: a handler without SA_RESTART interrupts every thread
  damage:
    - {fact: read_eintr, set: 50}
  fails: read-not-interrupted
- case: harm/errno-clobber
  bug: the handler does not restore errno
  damage:
    - {fact: errno_changes, set: 50}
  fails: errno-unchanged
- case: harm/close-all-fds
  bug: the profiler writes to a descriptor that it has lost
  damage:
    - {fact: descriptors_touched, set: 1}
  fails: own-files-untouched
- case: harm/malloc-deadlock
  bug: the handler allocates
  damage:
    - {harm: it hung}
  fails: workload-survives
- case: harm/fork-livelock
  bug: each signal restarts fork
  damage:
    - {harm: it hung}
  fails: workload-survives
- case: harm/fork-lock-held
  bug: a child inherits the profiler's lock
  damage:
    - {harm: it hung}
  fails: workload-survives
- case: harm/garbage-rbp
  bug: the handler follows the frame pointer
  damage:
    - {harm: it crashed}
  fails: workload-survives
- case: harm/exec-sigprof
  bug: the timer outlives the exec
  damage:
    - {harm: a child was killed}
  fails: workload-survives
- case: harm/small-stack
  bug: the handler lacks SA_ONSTACK
  damage:
    - {fact: bytes_past_stack_despite_alternate, set: 2624}
  fails: roomy-alternate-stack-used
- case: harm/signals-taken-early
  bug: a real-time signal is sent again and again to a thread that blocks it
  damage:
    - {fact: signals_queued, set: 100}
  fails: signals-do-not-pile-up
- case: harm/late-exit-handler
  bug: the program's handler is not put back
  damage:
    - {fact: own_handler_lost, set: 1}
  fails: own-handler-put-back
- case: harm/after-detach
  bug: the profiler detaches, and leaves the program's timer disarmed
  damage:
    - {harm: the profiler did not put back the program's ITIMER_PROF}
  fails: workload-survives
- case: harm/own-fault-handlers
  bug: the profiler's handler of faults lacks SA_ONSTACK
  damage:
    - {fact: faults_on_thread_stack, set: 300}
  fails: faults-on-alternate-stack
- case: harm/fatal-signals
  bug: the launcher leaves SIGPIPE ignored
  damage:
    - {fact: broken_pipes_altered, set: 1}
  fails: broken-pipe-is-fatal
- case: harm/standard-streams
  bug: the profiler greets on standard output
  damage:
    - {fact: output_altered, set: 1}
  fails: output-unchanged
- case: harm/waits-for-signals
  bug: the profiler's thread accepts SIGHUP
  damage:
    - {harm: it was killed}
  fails: workload-survives
- case: harm/own-timers
  bug: the rest of the handler, which arms the event again, never runs
  damage:
    - {drop: [spin_after_timeouts]}
  fails: sampled-after-timeouts
- case: harm/waits-for-any-child
  bug: the profiler's helper is a child of the program
  damage:
    - {fact: foreign_children, set: 1}
  fails: no-foreign-children
- case: harm/first-sample-in-malloc
  bug: the first sample sets the unwinder up
  damage:
    - {fact: calls_in_first_samples, set: 57}
  fails: first-sample-allocates-nothing
- case: harm/registers-kept
  bug: the handler edits the context
  damage:
    - {fact: general_registers_changed, set: 1}
  fails: general-registers-unchanged
- case: harm/thread-keys
  bug: a sample uses the thread's data after it was freed
  damage:
    - {harm: it crashed}
  fails: workload-survives
- case: harm/thread-cancel
  bug: the handler calls read
  damage:
    - {harm: a thread was cancelled}
  fails: workload-survives
- case: harm/loader-calls
  bug: a wrapper of dlopen hides the caller's RUNPATH
  damage:
    - {fact: libraries_not_found, set: 2}
  fails: own-search-path-used
- case: harm/no-descriptors-left
  bug: the profiler stops for good when it cannot open an event
  damage:
    - {drop: [spin_with_descriptors_again]}
  fails: sampled-afterwards

- case: harm/guarded-heap
  bug: a buffer for a path has no room for its last byte
  damage:
    - {fact: blocks_overrun, set: 1}
  fails: no-block-overrun

- case: harm/files-out-of-reach
  bug: the hook of pthread_create calls itself
  damage:
    - {harm: the stack overflowed}
  fails: workload-survives
