title: Java methods are called by reflection, and through a dynamic proxy
cause: >-
  The walk ended at the entry frame by which the JVM calls Java, or at a class that was generated
  while the program ran. Profilers go on from the last Java frame that the entry frame records.
checks:
  - name: first-call-whole
    phase: first
    stack: [Main.reflectOnce, ..., Main.firstCall, ..., Main.spinAtFirstCall]
  - name: proxy-call-whole
    phase: proxy
    stack: [Main.callProxy, ..., Main.spinBehindProxy]
