title: The time is spent in a Java method that was inlined
sources:
  - https://github.com/async-profiler/async-profiler/issues/732
  - https://github.com/async-profiler/async-profiler/issues/223
cause: >-
  The nearest debug record belongs to other code. Without -XX:+DebugNonSafepoints there are records
  only at safepoints, so profilers turn that on before anything is compiled.
checks:
  - name: holder-sampled
    phase: inlined
    stack: [Main.holder]
  - name: dead-branch-not-sampled
    of: [Main.holder]
    never: [Main.neverRuns]
  - name: inlined-calls-shown
    level: should
    needs: [jit-metadata]
    of: [Main.holder]
    stack: [Main.holder, Main.outerInlined, Main.innerInlined]
