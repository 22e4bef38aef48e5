title: Assembly without unwind rules follows a function that has them
sources:
  - https://github.com/microsoft/one-collect/pull/260
  - https://github.com/openssl/openssl/pull/10678
cause: >-
  A search of the table finds the last entry at or before the address, which is the neighbour's.
  Profilers check that entry's end too, and stop where none covers the address.
checks:
  - name: leaf-sampled
    phase: assembly
    stack: [spin_without_rules, $]
  - name: no-caller-invented
    level: should
    of: [spin_without_rules]
    never: [decoy_with_rules]
