title: There are frame pointers but no unwind tables, and stale return addresses on the stack
cause: >-
  The walk stopped for want of tables, or searched the stack. Profilers follow the frame pointer
  where no table covers an address.
checks:
  - name: leaf-sampled
    phase: chain
    stack: [spin_without_tables, $]
  - name: no-caller-invented
    of: [spin_without_tables]
    never: [long_returned]
  - name: stack-whole
    level: should
    of: [spin_without_tables]
    stack: [main, holds_stale_addresses, spin_without_tables]
