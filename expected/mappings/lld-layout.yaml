title: The program is linked with lld, so addresses differ from file offsets
sources:
  - https://github.com/async-profiler/async-profiler/issues/689
  - https://github.com/llvm/llvm-project/issues/53156
  - https://github.com/microsoft/one-collect/pull/260
cause: >-
  Start of mapping minus file offset is the load address only if each segment's address equals its
  offset. Profilers find the program header that holds the offset, and convert through that.
checks:
  - name: leaf-named
    phase: linked
    stack: [spin_in_lld_program]
  - name: stack-whole
    of: [spin_in_lld_program]
    stack: [main, call_in_lld_program, spin_in_lld_program, $]
