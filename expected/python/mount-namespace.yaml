title: The interpreter exists only in its own mount namespace
sources: [https://github.com/P403n1x87/austin/commit/dd0fd917b7ed28523aeedd4e399e9bd90f35bd6a]
cause: >-
  The interpreter's files were opened under the profiler's own root. Profilers open them through
  /proc/PID/root or /proc/PID/map_files.
modes: [attach, system]
builds: [versions]
checks:
  - name: contained-interpreter-sampled
    phase: contained
    stack: [spin_in_container]
