title: The code's path has spaces in it
sources:
  - https://github.com/google/orbit/pull/3571
cause: >-
  A line of the memory map was split at every blank. Profilers read the first five fields, and take
  all the rest of the line as the path.
checks:
  - name: spaced-library-named
    phase: spaced
    stack: [spaced_spin]
  - name: spaced-library-unwound
    of: [spaced_spin]
    stack: [main, call_spaced_library, spaced_spin]
