title: A Java thread works after main has returned
cause: >-
  The end of the thread "main" was taken for the end of the program, or the profiler went on using
  that thread's JNIEnv. A JVM lives until its last thread that is no daemon has ended.
checks:
  - name: sampled-after-main-returned
    phase: orphaned
    stack: [Main.outlive, ..., Main.spinAfterMainReturned]
