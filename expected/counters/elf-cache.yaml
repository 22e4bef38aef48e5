title: Twenty processes run one program
cause: >-
  Symbols and unwind tables are kept with each process, so every new one pays for them again.
  Profilers share one cache, keyed by the file's device and inode or its build id.
needs: [children]
checks:
  - name: children-sampled
    phase: children
    stack: [main, spin_in_child]
  # The program, libc, the loader and the vDSO miss once each. Parsing even one of them for each
  # child makes twenty.
  - name: parsed-once
    level: should
    counter: elf_cache.miss
    at_most: 19
  - name: reuse-counted
    level: should
    counter: elf_cache.hit
    at_least: 19
