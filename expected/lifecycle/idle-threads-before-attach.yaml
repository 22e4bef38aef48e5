title: 512 idle threads exist before the profiler attaches
sources: [https://github.com/mstange/samply/commit/91494a2ebd335c19d56fc1da10394fe553b08b9d]
cause: >-
  With many threads the profiler opens its events in another way, which misses threads or cannot
  tell sleep from work. Profilers give those events the same settings as the usual ones.
modes: [attach]
checks:
  - name: oldest-thread-sampled
    phase: oldest
    stack: [oldest_thread, spin_in_oldest]
  - name: newest-thread-sampled
    phase: newest
    stack: [newest_thread, spin_in_newest]
  - name: idle-threads-not-busy
    needs: [exact-rate]
    never: [[stay_idle], ["*pause"]]
