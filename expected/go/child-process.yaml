title: A Go program starts another, and works after it has gone
cause: >-
  The child shared its parent's memory until the exec, and then ran the same file. The two were
  taken for one, or what was known of that file went with the child. Profilers keep each process
  apart, and a file for as long as any maps it.
checks:
  - name: parent-sampled-afterwards
    phase: parent
    stack: [main.main, ..., main.workInParent, main.spin]
  - name: child-sampled
    needs: [children]
    phase: child
    stack: [main.main, ..., main.workInChild, main.spin]
  - name: child-has-own-pid
    needs: [children]
    process: child
    phase: child
    stack: [main.workInChild]
