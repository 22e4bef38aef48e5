title: The interpreter hides a frame of its own above a constructor
sources:
  - https://github.com/josefbacik/systing/pull/249
cause: >-
  Every entry in the list of frames was taken for a call of the program's, or for an entry from C.
  Profilers pass over a frame that has not reached its first traceable instruction.
shows_on: [3.13, 3.14]
checks:
  - name: maker-sampled
    phase: constructed
    stack: [make_widgets]
  - name: constructor-shown
    of: [spin_in_constructor]
    stack: [make_widgets, ..., "*__init__", ..., spin_in_constructor]
  - name: constructor-shown-once
    of: [spin_in_constructor]
    never: ["*__init__", ..., "*__init__"]
