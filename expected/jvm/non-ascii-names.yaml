title: Java methods have names outside ASCII
cause: >-
  The JVM's modified UTF-8 was read as Latin-1, or refused or passed on as if it were UTF-8.
  Profilers join each pair of surrogates into one character.
checks:
  - name: stack-kept
    phase: names
    stack: [Main.enter, "*", "*", "*", flametest.Workload.spin]
  - name: names-right
    of: [Main.enter]
    stack: [Main.enter, Main.größe, Main.計算]
  - name: surrogates-joined
    of: [Main.enter]
    stack: [Main.spin𠮷, flametest.Workload.spin]
