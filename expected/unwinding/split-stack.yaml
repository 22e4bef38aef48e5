title: A function built with -fsplit-stack runs on a new segment of stack
cause: >-
  The callers are on another segment, which was not copied or was refused for its address. Profilers
  read where the rules of __morestack lead, or report that the stack is cut.
checks:
  - name: leaf-sampled
    phase: split
    stack: [outgrows_segment, spin_on_new_segment, $]
  - name: whole-or-counted
    of: [spin_on_new_segment]
    stack:
      - [main, before_split, ..., outgrows_segment, spin_on_new_segment]
      - [<error>, ..., spin_on_new_segment]
    or_counted: unwind.failed
  - name: stack-whole
    level: should
    of: [spin_on_new_segment]
    stack: [main, before_split, ..., outgrows_segment, spin_on_new_segment]
