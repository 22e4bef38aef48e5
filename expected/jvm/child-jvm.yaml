title: A JVM starts another JVM
cause: >-
  The child was not known as a JVM, was named by its parent's tables, or wrote its profile over the
  parent's. Profilers look at each new image afresh, and keep what they learn for each process.
needs: [children]
checks:
  - name: child-has-java-frames
    phase: child
    stack: [Main.spinInChild]
  - name: child-has-its-own-pid
    process: child
    phase: child
    stack: [Main.spinInChild]
  - name: parent-has-java-frames
    phase: parent
    stack: [Main.spinInParent]
