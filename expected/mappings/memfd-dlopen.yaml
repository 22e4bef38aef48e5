title: A library is loaded from a memfd
sources:
  - https://github.com/iovisor/bcc/pull/2314
  - https://github.com/DataDog/ddprof/pull/66
cause: >-
  The mapping has a name but no path. Profilers open it through /proc/PID/map_files, or find its
  descriptor in /proc/PID/fd by the inode.
checks:
  - name: memfd-library-sampled
    phase: memfd
    stack: [spin_under_memfd_library]
  - name: memfd-library-named
    level: should
    needs: [file-identity]
    of: [spin_under_memfd_library]
    stack: [unpacked_call, spin_under_memfd_library]
  - name: memfd-library-unwound
    level: should
    of: [spin_under_memfd_library]
    stack: [main, "*", spin_under_memfd_library]
