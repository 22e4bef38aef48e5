title: One function has two names, and another's symbol has no size
sources:
  - https://github.com/iovisor/bcc/issues/1461
  - https://github.com/iovisor/bcc/pull/1664
cause: >-
  The first symbol at an address won, and symbols of size 0 were dropped. Profilers prefer a global
  name to a local one, and let a sizeless function reach to the next symbol.
checks:
  - name: aliased-function-named
    phase: aliased
    stack: [[main, spin_under_public_name], [main, local_alias]]
  - name: public-name-preferred
    level: should
    needs: [names]
    of: [[spin_under_public_name], [local_alias]]
    stack: [spin_under_public_name]
  - name: sizeless-function-sampled
    phase: sizeless
    stack: [main, call_sizeless]
  - name: neighbour-not-blamed
    needs: [names]
    of: [call_sizeless]
    never: [idle_neighbour]
  - name: sizeless-function-named
    level: should
    needs: [names]
    of: [call_sizeless]
    stack: [call_sizeless, spin_without_size]
