title: A program execs another that spins at the same addresses
sources:
  - https://github.com/CodSpeedHQ/codspeed/pull/392
  - https://github.com/tud-zih-energy/lo2s/issues/143
cause: >-
  One set of mappings was kept for the pid, from before the exec or from after it, or the samples so
  far were lost with the old image. Profilers start a new address space at each exec, and name a
  sample by the one of its time.
racy: true
checks:
  - name: first-image-named
    phase: early
    stack: [work_in_twin, spin_in_first_image]
  - name: second-image-named
    phase: later
    stack: [work_in_twin, spin_in_second_image]
