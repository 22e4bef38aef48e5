title: A library's only unwind rules are SFrame
sources:
  - https://github.com/microsoft/one-collect/issues/233
cause: >-
  The profiler reads only DWARF's rules. SFrame is a plain table of the offsets of the CFA, the frame
  pointer and the return address.
checks:
  - name: leaf-sampled
    phase: sframe
    stack: [spin_under_sframe, $]
  - name: stack-whole
    level: should
    needs: [unwind-tables]
    of: [spin_under_sframe]
    stack: [main, library_outer, library_inner, spin_under_sframe]
