title: A file's unwind tables leave the sampled address out
sources: [https://github.com/parca-dev/parca-agent/pull/2649]
cause: >-
  Hand-written assembly often has no CFI directives, and the gap is taken for part of the function
  before it. Profilers check where each entry ends, keep the leaf, and count the gap apart from a
  file that has no tables.
checks:
  - name: leaf-kept
    phase: uncovered
    stack: [spin_outside_tables, $]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    needs: [unwind-tables]
    of: [spin_outside_tables]
    stack: [[main, call_assembly, spin_outside_tables], [<error>, ..., spin_outside_tables]]
    or_counted: unwind.failed
  - name: reason-counted
    level: should
    needs: [unwind-tables]
    of: [spin_outside_tables]
    stack: [main, call_assembly, spin_outside_tables]
    or_counted: unwind.pc_not_covered
