title: A Java program redefines a class whose method is on the stack
sources:
  - https://github.com/openjdk/jdk/pull/15171
cause: >-
  A method that was replaced has no id, or one whose memory the JVM frees later. Profilers make ids
  again after a redefinition, check each before they use it, and go on past a frame that they cannot
  name.
checks:
  - name: callee-sampled
    phase: redefined
    stack: [Main.redefineAndWork, ..., Main.spinBelowOldMethod]
  - name: walk-passes-old-method
    of: [Main.spinBelowOldMethod]
    stack: [Main.enter, ..., Main.redefineAndWork]
