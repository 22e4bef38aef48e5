title: A generated program with a call that never returns
checks:
  - name: sampled
    phase: work
    stack: ["path*"]
  - name: path5-stack
    of: ["path5_*"]
    stack:
      - [main, start_path5, ft_walk, ft_walk_once, path5_a, path5_leaf, $]
