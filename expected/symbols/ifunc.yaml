title: A call goes through an indirect function
cause: >-
  An ifunc symbol has the address of its resolver, and the code that runs has a local symbol or
  none. Profilers name the address that was sampled from the full symbol table, not from the
  exported names.
builds: [linkers, glibc-static]
checks:
  - name: chosen-variant-named
    phase: dispatched
    stack: [main, call_through_ifunc, spin_in_chosen_variant]
  - name: resolver-not-blamed
    needs: [names]
    of: [call_through_ifunc]
    never: [[dispatched], [resolve_variant]]
