title: An unwind rule loads the old stack pointer from memory
sources:
  - https://github.com/javierhonduco/lightswitch/issues/266
  - https://github.com/libunwind/libunwind/issues/263
cause: >-
  Compact unwind tables hold a register and an offset, and have no room for a DWARF expression.
  Profilers evaluate expressions, or add a rule for this shape: load from the stack, then add.
checks:
  - name: leaf-sampled
    phase: assembly
    stack: [spin_under_expression, $]
  - name: stack-whole
    needs: [unwind-tables]
    of: [spin_under_expression]
    stack: [main, call_assembly, spin_under_expression]
