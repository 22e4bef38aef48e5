title: A library is unloaded and another takes its address
sources:
  - https://github.com/gperftools/gperftools/issues/787
cause: >-
  An address means different code at different times. Profilers keep the history of the address
  space and name each sample by the mapping of its moment, or name samples before the mapping
  changes.
checks:
  - name: both-libraries-sampled
    phase: both
    stack: [[spin_under_first], [spin_under_second]]
  - name: first-not-named-as-second
    of: [spin_under_first]
    never: ["second_*"]
  - name: second-not-named-as-first
    of: [spin_under_second]
    never: ["first_*"]
  - name: first-library-named
    level: should
    of: [spin_under_first]
    stack: [first_call, spin_under_first]
  - name: second-library-named
    level: should
    of: [spin_under_second]
    stack: [second_call, spin_under_second]
