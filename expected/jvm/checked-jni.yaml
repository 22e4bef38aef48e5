title: The JVM runs with -Xcheck:jni
sources:
  - https://github.com/async-profiler/async-profiler/issues/1203
  - https://github.com/async-profiler/async-profiler/commit/804df3ac
cause: >-
  The profiler made a call of JNI that works only while the JVM does not check it, such as with a
  field id of its own making. Profilers keep to JNI's rules, or leave that call out under the
  checks.
shows_on: [8]
checks:
  - name: sampled-under-checks
    phase: checked
    stack: ["Main$Late.spinUnderChecks"]
  - name: no-warnings
    level: should
    cause: >-
      The JVM warned of a call that was not checked for exceptions, of too many local references, or
      of a signal handler that was replaced. The workload's log has its words.
    fact: warnings
    at_most: 0
