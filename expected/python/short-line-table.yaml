title: A Python function's line table ends too soon
sources: [https://github.com/benfred/py-spy/pull/736]
cause: >-
  The reader of the line table went past its end, and the profiler crashed or dropped the sample.
  Profilers check each read, and give such a frame no line.
checks:
  - name: sampled-without-a-line
    phase: short
    stack: [rewritten_caller, ..., spin_under_short_table]
  - name: sampled-afterwards
    phase: afterwards
    stack: [spin_afterwards]
