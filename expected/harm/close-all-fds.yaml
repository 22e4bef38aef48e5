title: The program closes all descriptors and reuses their numbers
sources:
  - https://github.com/HPCToolkit/hpctoolkit/issues/402
  - https://github.com/igprof/igprof/issues/19
cause: >-
  The profiler kept a descriptor open inside the process, and used its number after the program had
  given that to a file of its own. Profilers open their output only to write it, or check that a
  descriptor is still theirs.
racy: true
checks:
  - name: ordinary-work-sampled
    cause: >-
      The program closed the profiler's descriptor, and the samples or the profile went with it.
      Profilers use timers, which need none, and open their output only to write it.
    phase: ordinary
    stack: [spin_after_closing_all]
  - name: own-files-untouched
    fact: descriptors_touched
    at_most: 0
