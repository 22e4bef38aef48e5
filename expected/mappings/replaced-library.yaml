title: Two different libraries are loaded from one path
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/812
cause: >-
  A path does not identify a file, since an upgrade puts a new one there. Profilers key their caches
  by device and inode or by build id, and check that what they open is what is mapped.
checks:
  - name: both-libraries-sampled
    phase: both
    stack: [[spin_under_old], [spin_under_new]]
  - name: old-not-named-as-new
    needs: [file-identity]
    of: [spin_under_old]
    never: ["new_*"]
  - name: new-not-named-as-old
    needs: [file-identity]
    of: [spin_under_new]
    never: ["old_*"]
  - name: old-library-named
    level: should
    needs: [file-identity]
    of: [spin_under_old]
    stack: [main, old_call, spin_under_old]
  - name: new-library-named
    level: should
    of: [spin_under_new]
    stack: [main, new_call, spin_under_new]
