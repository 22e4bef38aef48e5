title: A user's case in JavaScript
checks:
  - {name: sampled, phase: work, stack: ["stir"]}
