- name: period-of-100-hz
  what: the period and the time column are those of 100 Hz, whatever the rate
  cases: [basics/one-thread]
  edits:
    - in: bpf/session.c
      replace: 1000000000 / session->options->rate_hz
      with: 1000000000 / 100

- name: time-column-not-summed
  what: a stack's time is one period, however many samples it has
  cases: [basics/one-thread]
  edits:
    - in: lib/write_pprof.c
      replace: stack->count * (double)period_ns
      with: (double)period_ns

- name: start-since-boot
  what: the profile's start is read from the monotonic clock
  cases: [time/wall-clock-origin]
  edits:
    - in: bpf/session.c
      replace: 1000 * session->start_us
      with: 1000 * g_get_monotonic_time()

- name: start-is-end
  what: the profile's start is the moment at which it was written
  cases: [time/wall-clock-origin, time/idle-duration]
  edits:
    - in: bpf/session.c
      replace: 1000 * session->start_us
      with: 1000 * g_get_real_time()

- name: duration-is-cpu-time
  what: the profile's duration is the sum of its samples' time
  cases: [time/idle-duration]
  edits:
    - in: bpf/session.c
      replace: 1000 * session->duration_us
      with: (int64_t)(profile->samples * profile->period_ns)

- name: tid-cut-to-8-bits
  what: a thread's id is stored in too narrow a field
  cases: [basics/one-thread, lifecycle/threads-after-attach]
  edits:
    - in: bpf/output/tally.c
      replace: .tid = entry->stack.tid
      with: .tid = entry->stack.tid % 256

- name: threads-merged-by-stack
  what: threads with the same stack are counted under the first one's id
  cases: [lifecycle/thread-names, statistics/cpu-time-total, lifecycle/threads-after-attach]
  edits:
    - in: bpf/output/tally.c
      replace: hash = stack->tid
      with: hash = stack->pid
    - in: bpf/output/tally.c
      replace: a->tid == b->tid &&
      with: ""
