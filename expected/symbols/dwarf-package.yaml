title: The inlined calls are described only in a DWARF package
sources:
  - https://github.com/libbpf/blazesym/pull/1259
cause: >-
  The .dwo files are gone. Profilers open PROGRAM.dwp, and find a unit's share of each section in its
  index, by the id that the skeleton unit gives.
checks:
  - name: containing-function-shown
    phase: inlined
    stack: [main, containing_function]
  - name: inlined-calls-shown
    level: should
    needs: [names]
    of: [containing_function]
    stack: [containing_function, outer_inlined, inner_inlined, $]
