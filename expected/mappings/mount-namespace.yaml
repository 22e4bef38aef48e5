title: A library's path leads to another file in the program's mount namespace
sources:
  - https://github.com/iovisor/bcc/pull/2030
  - https://github.com/DataDog/ddprof/pull/8
cause: >-
  Paths in the memory map mean something only in the process's own mount namespace. Profilers open
  them through /proc/PID/root or /proc/PID/map_files while the process lives, and check the inode or
  the build id.
checks:
  - name: contained-program-sampled
    phase: mounted
    stack: [spin_under_mounted_library]
  - name: not-named-from-outside
    needs: [file-identity]
    of: [spin_under_mounted_library]
    never: ["outside_*"]
  - name: named-from-inside
    needs: [file-identity]
    of: [spin_under_mounted_library]
    stack: [main, inside_call, spin_under_mounted_library]
