title: A profile is dated by the wall clock
sources: [https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/997]
cause: >-
  The kernel's timestamps count from the boot. Add the date of the boot before they go into a
  profile. The check profile/times judges the dates.
checks:
  - name: work-sampled
    phase: dated
    stack: [main, spin_at_known_date]
