title: A function's code takes the address of one that was freed
cause: >-
  Names were cached by the address of the code object. Profilers add something of its contents to
  the key, and read the name before the object can be freed.
checks:
  - name: both-sampled
    phase: generated
    stack: [[spin_under_first], [spin_under_other]]
  - name: first-named
    of: [spin_under_first]
    stack: [first_tenant, ..., spin_under_first]
  - name: other-named
    of: [spin_under_other]
    stack: [other_tenant, ..., spin_under_other]
