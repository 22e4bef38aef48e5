title: GCC compiles a source file
cause: >-
  Nothing in the compiler was made for this test, so the cause can be any. The cases of harm/ and
  lifecycle/ that fail with it narrow it down.
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_compiling]
  - name: compiler-sampled
    level: should
    cause: >-
      Samples of a large program that lives for a moment were dropped, often while its unwind tables
      were being read. Profilers keep early samples, if only their leaves.
    needs: [children]
    process: compiler
    phase: compiler
    stack: ["*"]
