title: Two functions spend their time in different system calls
sources:
  - https://github.com/mstange/samply/pull/736
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/issues/1257
cause: >-
  The kernel's half of a stack was left out, or joined to the user half of another sample. Profilers
  take both halves in one event, and unwind the user half from the registers saved on entry to the
  kernel.
needs: [kernel-frames]
checks:
  - name: read-under-its-caller
    phase: zeros
    stack: [zeros_phase, ..., "*_read@kernel"]
  - name: getrandom-under-its-caller
    phase: random
    stack: [random_phase, ..., "*getrandom@kernel"]
  - name: kernel-stacks-not-swapped
    of: [zeros_phase]
    never: ["*getrandom@kernel"]
