title: xz compresses with two threads
cause: >-
  Nothing in xz was made for this test, so the cause can be any. The cases of harm/ and lifecycle/
  that fail with it narrow it down.
parallel: true
checks:
  - name: ordinary-work-sampled
    cause: >-
      This is ordinary work. Sampling stopped, the profile was spoilt, or the rate is not the one
      that was asked for.
    phase: ordinary
    stack: [spin_after_compressing]
  - name: xz-sampled
    level: should
    cause: >-
      The threads of xz block all signals, and live for a moment. Only sampling from the kernel sees
      them.
    needs: [children]
    process: xz
    phase: xz
    stack: ["*"]
