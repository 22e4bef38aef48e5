title: Hardly two samples of a goroutine share a stack
cause: >-
  Stacks were kept in a table of fixed size by their hash, and those that collided were dropped or
  taken for each other. Profilers send each stack whole, or compare the frames and count what does
  not fit.
checks:
  - name: paths-sampled
    phase: paths
    stack: [main.walkPaths]
  - name: paths-have-all-frames
    of: [main.spin]
    stack: [main.walkPaths, "main.*Step{16}", "main.endOf*", main.spin]
  - name: paths-are-real
    never: [[main.evenStep, main.endOfOddPath], [main.oddStep, main.endOfEvenPath]]
