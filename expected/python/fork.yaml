title: An interpreter forks
cause: >-
  The child was not known as an interpreter, or its thread was looked up by the parent's id.
  Profilers copy what they know of the parent at the fork.
needs: [children]
checks:
  - name: child-has-python-frames
    phase: child
    stack: [work_as_child, ..., spin_in_child]
  - name: child-has-its-own-pid
    process: child
    phase: child
    stack: [spin_in_child]
  - name: parent-has-python-frames
    phase: parent
    stack: [spin_in_parent]
