title: A library is loaded after sampling has begun
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1492
  - https://github.com/parca-dev/parca-agent/issues/845
  - https://github.com/zz85/profile-bee/pull/24
cause: >-
  The memory map was read once, or too rarely. Profilers follow the kernel's mmap events, or read
  the map again as soon as a sample falls outside all that they know.
builds: [dynamic]
checks:
  - name: sampled-before-dlopen
    phase: early
    stack: [main, spin_before_dlopen]
  - name: late-library-named
    phase: late
    stack: [late_spin]
  - name: late-library-unwound
    of: [late_spin]
    stack: [main, call_late_library, late_spin]
