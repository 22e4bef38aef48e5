title: The program has changed its root to an empty folder
sources:
  - https://github.com/parca-dev/parca-agent/issues/2841
  - https://github.com/intel/gprofiler/issues/750
cause: >-
  Files that were mapped before the chroot are not under /proc/PID/root. Profilers open
  /proc/PID/map_files/RANGE, or try the path in their own root too and compare the inode.
checks:
  - name: shut-in-program-sampled
    phase: shut-in
    stack: ["*"]
  - name: shut-in-program-named
    level: should
    phase: shut-in
    stack: [main, spin_in_chroot]
