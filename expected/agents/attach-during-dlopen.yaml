title: Libraries come and go while the profiler attaches
sources:
  - https://github.com/async-profiler/async-profiler/pull/1220
  - https://github.com/DataDog/java-profiler/pull/121
cause: >-
  A library was parsed while it was half loaded or after it had gone, or the first reading of the
  mappings overwrote later news. Profilers read files, not the target's memory, and let news win.
modes: [attach]
racy: true
checks:
  - name: work-sampled
    phase: settled
    stack: [spin_under_library]
  - name: not-named-from-the-other
    needs: [file-identity]
    of: [spin_under_library]
    never: ["second_*"]
