title: A function ends in a tail call
cause: The caller's frame is gone. Only the call sites in the debug information tell of it.
checks:
  - {name: callee-sampled, phase: jumped, stack: [spin_after_jump]}
  - {name: jumper-restored, of: [spin_after_jump], stack: [jump_away, spin_after_jump]}
  - {name: jumper-under-main, level: should, of: [spin_after_jump], stack: [main, jump_away]}
