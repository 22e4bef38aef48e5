title: A second program takes the pid of one that has exited
sources:
  - https://github.com/parca-dev/parca-agent/pull/3090
  - https://github.com/javierhonduco/rbperf/pull/35
cause: >-
  Mappings, symbols or the process's name were cached by pid alone. Profilers drop them when the
  process exits, or add its start time to the key.
needs: [children]
checks:
  - name: second-owner-named
    phase: later
    stack: [work_in_twin, spin_in_second_image]
  - name: second-owner-has-own-name
    thread_name: pid-reuse*
    phase: later
    stack: [spin_in_second_image]
  - name: first-owner-named
    level: should
    phase: early
    stack: [work_in_twin, spin_in_first_image]
