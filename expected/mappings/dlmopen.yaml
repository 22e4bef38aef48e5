title: One library is loaded twice, in two namespaces of the loader
cause: >-
  Libraries were listed with dl_iterate_phdr, or kept by path. Profilers read the memory map, and
  keep each mapping with its own address.
checks:
  - name: both-copies-sampled
    phase: both
    stack: [[spin_under_first_copy], [spin_under_second_copy]]
  - name: first-copy-named
    of: [spin_under_first_copy]
    stack: [work_in, twice_call, spin_under_first_copy]
  - name: second-copy-named
    of: [spin_under_second_copy]
    stack: [work_in, twice_call, spin_under_second_copy]
