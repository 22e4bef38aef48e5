title: A user's case in Rust
checks:
  - {name: sampled, phase: work, stack: ["*stir*"]}
