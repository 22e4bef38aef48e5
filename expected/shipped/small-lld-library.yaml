title: Several segments of a small library map the same page of its file
cause: >-
  The mapping was matched with the first segment in its range of the file, which is not the code.
  Profilers choose among the executable segments.
checks:
  - name: leaf-sampled
    phase: small
    stack: [spin_under_small_library, $]
  - name: library-named
    of: [spin_under_small_library]
    stack: [main, small_call, spin_under_small_library]
