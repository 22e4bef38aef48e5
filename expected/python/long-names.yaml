title: Python functions have names of 200 and of 5,000 characters
cause: >-
  A name was longer than the buffer for it, and the frame or the whole sample was dropped. Profilers
  shorten such a name, and go on.
checks:
  - name: sampled-under-long-name
    phase: long
    stack: [call_by_names, ..., spin_under_long]
  - name: sampled-under-huge-name
    phase: huge
    stack: [call_by_names, ..., spin_under_huge]
  - name: huge-name-keeps-its-frame
    of: [spin_under_huge]
    stack: [call_by_names, ..., "*yyyyyyyy*", ..., spin_under_huge]
  - name: long-name-whole
    level: should
    cause: The buffer for a name is shorter than the qualified names of real programs.
    of: [spin_under_long]
    stack: ["long_name_*_to_its_end"]
