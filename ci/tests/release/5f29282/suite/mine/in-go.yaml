title: A user's case in Go
checks:
  - {name: sampled, phase: work, stack: ["main.stir"]}
