# Damage to a profile cannot show a cost. ci/tests/test_costs.py has a profiler for each of those.
- case: cost/library-churn
  bug: the profiler runs out of descriptors, and can name nothing afterwards
  damage:
    - {rename: spin_after_churn, to: ""}
  fails: sampled-afterwards

- case: cost/overhead
  bug: samples take so long that the kernel throttles them
  damage:
    - {drop: [ft_gauge], portion: 0.5}
  fails: watcher-sampled

- case: cost/process-churn
  bug: the table of processes is full, so later samples are dropped
  damage:
    - {drop: [spin_after_churn]}
  fails: sampled-afterwards
