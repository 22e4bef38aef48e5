title: A Java stack passes through a hidden class
cause: >-
  Classes were learnt from the hook for class files, which skips hidden ones, or the address in the
  name was misread. Profilers take the name from the JVM, and may cut the address off.
checks:
  - name: walk-passes-hidden-class
    phase: hidden
    stack: [Main.callHidden, ..., Main.spinBelowHidden]
  - name: hidden-method-named
    level: should
    of: [Main.spinBelowHidden]
    stack: [Main.callHidden, "Main$Secret*.run", Main.spinBelowHidden]
