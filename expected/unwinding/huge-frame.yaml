title: Callers lie beyond frames of 40 KiB and 1 MiB
sources:
  - https://github.com/javierhonduco/lightswitch/issues/522
  - https://github.com/KDAB/hotspot/issues/118
  - https://github.com/mstange/samply/pull/768
cause: >-
  The frame is larger than the copy of the stack, or than the field that holds a rule's offset.
  Profilers read the stack where the rules point, widen the field, or at least mark the cut.
builds: [gcc-no-fp]
shows_on: [gcc-no-fp]
checks:
  - name: leaf-kept-below-40-kib
    phase: 40_kib
    stack: [spin_below_40_kib]
  - name: callers-beyond-40-kib
    level: should
    of: [spin_below_40_kib]
    stack: [main, holds_40_kib, spin_below_40_kib]
  - name: leaf-kept-below-1-mib
    phase: 1_mib
    stack: [spin_below_1_mib]
  - name: callers-beyond-1-mib
    level: should
    of: [spin_below_1_mib]
    stack: [main, holds_1_mib, spin_below_1_mib]
  - name: whole-or-marked
    level: should
    cause: >-
      A stack that was cut at the profiler's limit looks whole. Profilers add a root frame that
      marks the cut.
    of: ["spin_below_*"]
    stack: [[main, ..., "spin_below_*"], [<error>, ..., "spin_below_*"]]
  - name: whole-or-counted
    cause: >-
      The stack stops short, and nothing says so. Profilers mark such a stack, or count it as a
      failure.
    of: ["spin_below_*"]
    stack: [[main, "holds_*", "spin_below_*"], [<error>, ..., "spin_below_*"]]
    or_counted: unwind.failed
