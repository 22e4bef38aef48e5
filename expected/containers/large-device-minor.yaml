title: Libraries lie on a device whose minor number is over 255
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1772
cause: >-
  The memory map's device was packed as major << 8 | minor, so it differs from that of stat and the
  file is refused. Profilers use makedev. The device is mounted in a namespace, and the main thread
  exits: if containers/btrfs or lifecycle/main-thread-exit fails too, mend that first.
checks:
  - name: early-leaf-sampled
    phase: early
    stack: [spin_under_mounted_library]
  - name: early-library-named
    needs: [file-identity]
    of: [spin_under_mounted_library]
    stack: [main, early_call, spin_under_mounted_library]
  - name: late-library-named
    cause: >-
      With the main thread gone the file is opened by its path, and was refused because its device
      was packed as major << 8 | minor. Profilers use makedev. If lifecycle/main-thread-exit fails
      too, mend that first.
    needs: [file-identity]
    phase: late
    stack: [outlive_leader, late_call, spin_under_late_library]
