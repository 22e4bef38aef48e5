title: An interpreter exits before its samples are named
cause: >-
  Names were read from the process's memory after it had gone, or its state was dropped while its
  samples were still queued. Profilers copy a function's name when they first meet it.
needs: [children]
checks:
  - name: vanished-code-named
    phase: children
    stack: [brief_life, ..., spin_and_vanish]
