title: The JDK's compiler compiles Java sources
cause: >-
  A large program meets what small ones do not: frames in every state, code that is replaced, and
  calls through the JVM to load classes. The stacks that miss the driver show where the walk ends.
checks:
  - name: compiler-sampled
    phase: compiling
    stack: [Main.compileOften]
