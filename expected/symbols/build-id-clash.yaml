title: Different libraries have the same build id, or none
sources:
  - https://github.com/getsentry/sentry-docs/issues/7610
cause: >-
  A cache was keyed by the build id, or by a hash of the start of the code where there is none.
  Profilers add the device and inode, or hash the whole file.
checks:
  - name: own-names-without-id
    phase: no-id
    stack: [[call_a, bare_a_spin], [call_b, bare_b_spin]]
  - name: own-names-with-same-id
    level: should
    needs: [names]
    phase: same-id
    stack: [[call_a, twin_a_spin], [call_b, twin_b_spin]]
