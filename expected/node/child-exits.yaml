title: Children exit before their samples are named
cause: >-
  Names were read from the child's heap or perf map after it had gone. Profilers copy a name when
  they first meet it, and open the map while the process lives.
needs: [children]
checks:
  - name: vanished-code-named
    phase: children
    stack: [loopAndVanish]
