title: Two callers take turns to resume a generator that delegates
cause: >-
  A generator's stack was remembered from an earlier resumption, or the walk stopped at the builtin
  that resumes it. Profilers walk the frames anew for each sample.
checks:
  - name: generators-sampled
    phase: consuming
    stack: [takeTurns, ..., "*Consumer", ..., outerProducer, ..., innerProducer]
  - name: first-caller-seen
    of: [firstConsumer, ..., innerProducer]
    stack: [firstConsumer, ..., outerProducer, ..., innerProducer]
  - name: second-caller-seen
    of: [secondConsumer, ..., innerProducer]
    stack: [secondConsumer, ..., outerProducer, ..., innerProducer]
