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
  - name: no-careless-calls
    level: should
    cause: >-
      The JVM warned of a call that was not checked for exceptions, or of too many local references.
      The workload's log has its words.
    fact: careless_calls
    at_most: 0
  - name: no-replaced-handlers
    level: should
    cause: >-
      The JVM warned that one of its signal handlers was replaced. Profilers read doubtful memory
      through the JVM's own SafeFetch, or from outside the process.
    fact: replaced_handlers
    at_most: 0
