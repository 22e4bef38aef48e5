title: Link-time optimisation inlines functions of another unit
sources:
  - https://github.com/ruby/ruby/pull/17744
cause: >-
  DW_AT_abstract_origin leads to another unit, and was read with this unit's abbreviations. Profilers
  find the unit that holds the target of each DW_FORM_ref_addr.
checks:
  - name: containing-function-shown
    phase: inlined
    stack: [main, containing_function]
  - name: inlined-calls-named
    level: should
    needs: [names]
    of: [containing_function]
    stack: [containing_function, outer_from_other_unit, inner_from_other_unit, $]
