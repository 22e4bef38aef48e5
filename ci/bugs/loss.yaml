- name: every-20th-sample-lost
  what: one sample in twenty is counted as taken, but left out of the profile
  edits:
    - in: bpf/recorder.c
      before: count_stack(recorder, sample);
      insert: static unsigned seen; if (++seen % 20 != 0)

- name: clock-5pct-slow
  what: the clocks tick 5% less often than the profile says
  edits:
    - in: bpf/sampling/bpf_backend.c
      replace: (1e9 / rate_hz)
      with: (1e9 / rate_hz / 0.95)

- name: first-20-samples-lost
  what: the first 20 samples of each process are dropped while it is being learnt
  cases: [statistics/first-and-last]
  edits:
    - in: bpf/recorder.c
      before: count_stack(recorder, sample);
      insert: if (process->counters.value[COUNTER_SAMPLES_TAKEN] > 20)

- name: ready-20ms-early
  what: it says that it is ready 20 ms before it follows its targets
  cases: [statistics/right-after-attach]
  edits:
    - in: bpf/session.c
      after: |-
        static bool follow_targets(Session *session, GError **error)
        {
      insert: 'g_printerr("flametest-record: ready\n"); g_usleep(20000);'

- name: last-20-samples-lost
  what: samples pass through a buffer of 20, which is not emptied at the end
  cases: [statistics/first-and-last]
  edits:
    - in: bpf/output/tally.c
      replace: entry->count++;
      with: |
        static Entry *held[20];
        static unsigned next;
        if (held[next])
            held[next]->count++;
        held[next] = entry;
        next = (next + 1) % G_N_ELEMENTS(held);
    - in: bpf/output/tally.c
      before: "profile_add(profile, &stack);"
      insert: if (stack.count > 0)
