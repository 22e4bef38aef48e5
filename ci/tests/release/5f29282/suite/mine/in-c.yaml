title: A user's case in C, with checks that a profiler fails
racy: false
checks:
  - {name: sampled, phase: work, stack: [stir]}
  - {name: jumper-restored, of: [stir], stack: [jump_away, stir]}
  - {name: jumper-under-main, level: should, of: [stir], stack: [main, jump_away]}
  - {name: main-kept, of: [stir], stack: [main, ..., stir]}
  - {name: module-named, needs: [modules], of: [stir], never: ["stir@no-such.so"]}
