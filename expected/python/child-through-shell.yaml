title: An interpreter starts another through a shell
cause: >-
  Only direct children were followed, or only those that are interpreters, or the parent's addresses
  were used for a new interpreter. Profilers follow all descendants, and look at each after its
  exec.
needs: [children]
checks:
  - name: grandchild-sampled
    phase: grandchild
    stack: [spin_in_grandchild]
  - name: parent-sampled-afterwards
    phase: parent
    stack: [spin_after_grandchild]
  - name: grandchild-ends-well
    cause: What the profiler left in the environment or the process broke the new interpreter.
    fact: failed_children
    at_most: 0
