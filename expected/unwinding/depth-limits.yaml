title: Stacks are just within 127, 200, 256, 512 and 1,024 frames
sources:
  - https://github.com/javierhonduco/lightswitch/commit/72f2eff27b17cd2082f550952e9b0517d0ff48ba
cause: >-
  The stack is deeper than the profiler's limit. If that limit is meant to be higher, a buffer, a
  bounded loop or a count of tail calls did not grow with it.
checks:
  - name: sampled-at-every-depth
    cause: A sample was dropped for its depth. Profilers keep the innermost frames.
    phase: deep
    stack: [descend, "spin_at_*"]
  - name: whole-at-110
    level: should
    of: [spin_at_110]
    stack: [main, "descend{110}", spin_at_110]
  - name: whole-at-180
    level: should
    of: [spin_at_180]
    stack: [main, "descend{180}", spin_at_180]
  - name: whole-at-240
    level: should
    of: [spin_at_240]
    stack: [main, "descend{240}", spin_at_240]
  - name: whole-at-490
    level: should
    of: [spin_at_490]
    stack: [main, "descend{490}", spin_at_490]
  - name: whole-at-1000
    level: should
    of: [spin_at_1000]
    stack: [main, "descend{1000}", spin_at_1000]
