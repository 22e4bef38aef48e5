title: A user's case in Python
checks:
  - {name: sampled, phase: work, stack: ["stir"]}
