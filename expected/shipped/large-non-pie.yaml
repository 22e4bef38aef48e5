title: A program at a fixed address has more code than that address is high
sources:
  - https://github.com/mstange/samply/commit/1803e9b3
cause: >-
  Addresses in the file were mixed with offsets from its base, which overlap only in so large a
  program; or a table had no room for 34,000 functions. Profilers keep all of a file's tables in one
  kind of address.
checks:
  - name: leaf-sampled
    phase: far
    stack: [spin_in_far_code, $]
  - name: stack-whole
    of: [spin_in_far_code]
    stack: [main, call_in_far_code, spin_in_far_code]
