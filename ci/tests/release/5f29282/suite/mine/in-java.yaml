title: A user's case in Java
checks:
  - {name: sampled, phase: work, stack: ["Main.stir"]}
