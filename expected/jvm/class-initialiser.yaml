title: The time is spent in a class's static initialiser
cause: >-
  The walk did not get from the JVM's own frames back to the Java code that called it, or methods
  had no ids until their class was initialised. Profilers make the ids when a class is prepared.
checks:
  - name: initialiser-sampled
    phase: initialiser
    stack: ["Main$Late.<clinit>", ..., Main.spinInInitialiser]
  - name: first-use-reached
    of: [Main.spinInInitialiser]
    stack: [flametest.Workload.run, ..., Main.firstUse, ..., "Main$Late.<clinit>"]
