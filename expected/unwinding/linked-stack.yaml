title: A function goes on on a second stack that links back to the first
sources:
  - https://github.com/wasmfx/wasmfxtime/pull/141
cause: >-
  Only one stretch of stack was copied, or the walk refused a frame that lies elsewhere. Profilers
  read where the rules lead.
checks:
  - name: second-stack-sampled
    phase: linked
    stack: [after_switch, spin_on_second_stack]
  - name: leads-back-to-the-first
    level: should
    of: [spin_on_second_stack]
    stack: [main, before_switch, on_new_stack, after_switch, spin_on_second_stack]
