title: Node replaces itself with another node
cause: >-
  What was known of the first image outlived the exec, or its perf map was read only after the
  second had written over it. Profilers take the exec and the samples in the order of their times.
needs: [children]
checks:
  - name: first-image-named
    phase: before
    stack: [beFirstImage, ..., loopBeforeExec]
  - name: second-image-named
    phase: after
    stack: [beSecondImage, ..., loopAfterExec]
