title: A Java class is unloaded, and another takes its place
sources:
  - https://github.com/async-profiler/async-profiler/issues/974
  - https://github.com/DataDog/java-profiler/pull/744
cause: >-
  Methods were named only at the end, when the class had gone, or were kept by an address that the
  JVM then reused. Profilers name a method soon after its sample, and check a cached address against
  the class that is there now.
checks:
  - name: former-sampled
    phase: former
    stack: [Main.callFormer, ..., flametest.Workload.spin]
  - name: latter-sampled
    phase: latter
    stack: [Main.callLatter, ..., flametest.Workload.spin]
  - name: classes-not-mixed
    of: [[Main.callFormer], [Main.callLatter]]
    never: [[Main.callFormer, ..., "*spinInLatter"], [Main.callLatter, ..., "*spinInFormer"]]
  - name: unloaded-method-named
    level: should
    needs: [jit-metadata]
    of: [Main.callFormer]
    stack: [Main.callFormer, ..., "*spinInFormer"]
  - name: class-can-be-unloaded
    level: should
    cause: The profiler holds a strong reference to each class. A weak one lets it go.
    fact: classes_kept
    at_most: 0
