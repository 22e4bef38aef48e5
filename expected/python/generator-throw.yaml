title: A chain of generators is resumed by throw
sources:
  - https://github.com/vmprof/vmprof-python/issues/117
cause: >-
  After throw, the outer generators are in the interpreter's list of frames but have no native frame
  of their own. Profilers follow that list, whatever the native stack holds.
checks:
  - name: chain-after-send
    phase: sent
    stack: [resume, ..., outer_generator, ..., middle_generator, ..., inner_generator, ...,
            spin_when_sent]
  - name: chain-after-throw
    phase: thrown
    stack: [resume, ..., outer_generator, ..., middle_generator, ..., inner_generator, ...,
            spin_when_thrown]
