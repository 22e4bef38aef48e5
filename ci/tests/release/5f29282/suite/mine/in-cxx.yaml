title: A user's case in C++
checks:
  - {name: sampled, phase: work, stack: ["*stir*"]}
