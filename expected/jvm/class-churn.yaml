title: Hundreds of Java classes are loaded and unloaded
sources:
  - https://github.com/async-profiler/async-profiler/issues/974
  - https://github.com/DataDog/java-profiler/pull/460
cause: >-
  Something that the profiler keeps for each class outlives it, or a method was named through an id
  whose class had gone. Profilers check such an id before they use it, and bound their caches.
cost: churn
checks:
  - name: sampled-afterwards
    phase: afterwards
    stack: [Main.spinAfterChurn]
  - name: classes-can-be-unloaded
    level: should
    cause: The profiler holds a strong reference to each class. A weak one lets it go.
    fact: classes_kept
    at_most: 0
