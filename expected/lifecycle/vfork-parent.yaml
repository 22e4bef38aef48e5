title: The program spends its time inside vfork
sources:
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1203
  - https://github.com/open-telemetry/opentelemetry-ebpf-profiler/pull/1751
cause: >-
  While vfork is in the kernel its return address is in a register, as its CFI says. Unwinders
  support the rule DW_CFA_register for the return address, and keep that register of the innermost
  frame.
checks:
  - name: ordinary-work-sampled
    phase: ordinary
    stack: [main, spin_before_spawning]
  - name: vfork-keeps-callers
    needs: [unwind-tables]
    of: [["vfork"], ["*_vfork"]]
    stack: [main, vfork_loop, spawn_vforked_child, "*vfork"]
