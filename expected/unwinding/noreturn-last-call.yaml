title: A return address is the first byte of the next function
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1382
  - https://github.com/HPCToolkit/hpctoolkit/pull/578
  - https://github.com/mstange/framehop/issues/2
cause: >-
  A return address points after the call, which here is outside the caller. Profilers subtract one
  from it before they look up a name or an unwind rule.
builds: [gcc-no-fp, clang]
checks:
  - name: leaf-sampled
    phase: spin
    stack: [spin_without_return]
  - name: caller-named
    needs: [call-sites]
    of: [spin_without_return]
    stack: [ends_in_call, spin_without_return]
  - name: caller-unwound
    of: [spin_without_return]
    stack: [main, "*", spin_without_return]
