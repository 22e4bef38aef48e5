title: A library is written over in place, and loaded again
cause: >-
  Device and inode do not identify a file's contents. Profilers add the build id or the time of the
  last change to the key of their cache, and check it when they read the file.
checks:
  - name: both-libraries-sampled
    phase: both
    stack: [[spin_under_old], [spin_under_new]]
  - name: new-not-named-as-old
    needs: [names]
    of: [spin_under_new]
    never: ["old_*"]
  - name: old-not-named-as-new
    cause: >-
      The file was read after it had changed. Profilers read it while it is mapped, or see that its
      build id is no longer the same and leave the frames without names.
    needs: [names]
    of: [spin_under_old]
    never: ["new_*"]
  - name: new-library-named
    level: should
    of: [spin_under_new]
    stack: [new_call, spin_under_new]
