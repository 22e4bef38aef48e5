title: One stack passes through three segments of code in one file
cause: >-
  One load address was worked out for the file, from one of its segments and a mapping of another.
  Profilers convert each address through the segment that holds its offset.
builds: [gcc-no-fp]
shows_on: [gcc-no-fp]
checks:
  - name: leaf-sampled
    phase: segments
    stack: [spin_in_second, $]
  - name: stack-whole
    of: [spin_in_second]
    stack: [main, call_in_first, call_in_third, spin_in_second]
