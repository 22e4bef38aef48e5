title: A thread other than the first forks the interpreter
cause: >-
  The child's thread was looked up by the id that it had in the parent, or taken for the parent's
  main thread. Profilers match by the pthread id, which a fork keeps.
needs: [children]
checks:
  - name: child-keeps-its-callers
    phase: child
    stack: [forking_thread, ..., work_as_child, ..., spin_in_child]
