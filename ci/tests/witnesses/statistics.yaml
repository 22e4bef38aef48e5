- case: statistics/thread-bias
  bug: the main thread gets most signals of the process's timer
  damage:
    - {scale: [spin_in_rival_a], by: 2.5}
    - {scale: [ft_thread_main], by: 0.5}
  fails: [thread-a-gets-its-time, thread-b-gets-its-time]
- case: statistics/cpu-time-total
  bug: a 250 Hz tick caps the 1000 Hz that were asked for
  damage:
    - {scale: [...], by: 0.25}
  fails: total-time-accounted
- case: statistics/sleeping-threads
  bug: blocked threads are sampled as if they ran
  damage:
    - {scale: [...], by: 11}
    - {replace: [...], with: [sleeping_thread, sleep_in_read, read], portion: 0.909}
  fails: sleepers-not-sampled
- case: statistics/lockstep
  bug: every sample lands at the same point of the period
  damage:
    - {rename: short_beat, to: long_beat}
  fails: short-beat-gets-its-share
- case: statistics/short-threads
  bug: a thread's timer does not fire before it ends
  damage:
    - {drop: [brief_thread]}
  fails: brief-threads-sampled
- case: statistics/many-stacks
  bug: a later stack is taken for an earlier one with the same hash
  damage:
    - {rename: late_paths, to: early_paths, portion: 0.5}
  fails: late-paths-sampled
- case: statistics/kernel-frames
  bug: kernel frames are left out
  damage:
    - {remove: "*@kernel"}
  fails: [read-under-its-caller, getrandom-under-its-caller]
- case: statistics/kernel-frames
  bug: the kernel half of a stack is joined to another sample's user half
  damage:
    - {swap: [zeros_phase, random_phase]}
  fails: kernel-stacks-not-swapped
- case: statistics/blocked-signals
  bug: the other thread gets the signals of the one that blocks them
  damage:
    - {replace: [deaf_thread], with: [main, spin_with_signals_open]}
  fails: [open-thread-not-overcharged, blocked-thread-sampled]

- case: statistics/right-after-attach
  bug: samples are discarded until the mappings have been read
  damage:
    - {drop: [spin_at_once]}
  fails: [first-moment-sampled]

- case: statistics/first-and-last
  bug: the buffer is not emptied at the end
  damage:
    - {drop: [spin_last]}
  fails: [last-moment-sampled]

- case: statistics/io-uring-worker
  bug: samples without a user stack are dropped
  damage:
    - {drop: ["io_wq_worker@kernel"]}
  fails: worker-sampled
- case: statistics/right-before-stop
  bug: the buffers are not read after the stop signal
  damage:
    - {drop: [spin_at_last]}
  fails: last-moment-sampled
