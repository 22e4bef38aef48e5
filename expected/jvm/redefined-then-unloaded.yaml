title: A Java method loses its id, and then its class is unloaded
sources: [https://github.com/DataDog/java-profiler/commit/18f5becbe0b0a315205969f616cf10138e520d16]
cause: >-
  For a method with no id the profiler kept the JVM's own pointer, and followed it when the memory
  had been freed. Profilers name such a frame at once, or record it as unknown.
checks:
  - name: callee-sampled
    phase: doomed
    stack: [Main.redefineAndWork, ..., Main.spinBelowDoomedMethod]
  - name: not-named-as-successor
    of: [Main.spinBelowDoomedMethod]
    never: ["*Plugin2*"]
  - name: sampled-afterwards
    phase: afterwards
    stack: [Main.spinAfterUnloading]
  - name: class-can-be-unloaded
    level: should
    cause: The profiler holds a strong reference to each class. A weak one lets it go.
    fact: classes_kept
    at_most: 0
