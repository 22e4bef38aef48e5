title: A library lies in btrfs
sources:
  - https://github.com/iovisor/bcc/pull/2324
cause: >-
  The file was refused, because stat gives it another device than the memory map does, or was looked
  for outside the mount namespace. Profilers open /proc/PID/map_files, or compare build ids.
checks:
  - name: leaf-sampled
    phase: mounted
    stack: [spin_under_mounted_library]
  - name: library-named
    needs: [file-identity]
    of: [spin_under_mounted_library]
    stack: [work_in_mounted_library, mounted_call, spin_under_mounted_library]
