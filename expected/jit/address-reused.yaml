title: Generated code takes the address of earlier code
sources:
  - https://github.com/thlorenz/flamegraph/issues/18
cause: >-
  The perf map lists two names for one address, and one was used for the whole run. Profilers read
  the map as it grows, and let the later line win from then on.
needs: [jit-maps]
checks:
  - name: both-sampled
    phase: both
    stack: [[spin_under_first], [spin_under_second]]
  - name: second-has-its-name
    level: should
    needs: [names]
    of: [spin_under_second]
    stack: [second_tenant, spin_under_second]
  - name: first-keeps-its-name
    level: should
    needs: [names]
    of: [spin_under_first]
    stack: [first_tenant, spin_under_first]
