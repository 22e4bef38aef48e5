title: Samples land in a stack probe, on a page that is not there yet
sources:
  - https://github.com/rust-lang/compiler-builtins/issues/304
cause: >-
  The copy of the stack ended at the first page that could not be read, or the rule's register was
  not among those saved. Profilers skip such a page, and keep all registers of the leaf.
needs: [kernel-frames]
checks:
  - name: probes-sampled
    phase: probing
    stack: [[probe_large_frame], [probe_often], ["*madvise*"]]
  - name: stack-whole
    level: should
    needs: [unwind-tables]
    of: [probe_large_frame]
    stack: [main, probe_often, probe_large_frame]
