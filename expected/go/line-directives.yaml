title: A //line directive moves a part of a function to another file
cause: >-
  One file was kept for each function, and paired with the lines of every address. Profilers take
  the file from the table of that address too; in pprof, each pair of name and file is a function.
needs: [lines]
checks:
  - name: parser-sampled
    phase: parsing
    stack: [main.generatedParser, ..., main.spin]
  # One check for both, since chance decides which file such a profiler keeps.
  - name: each-call-in-its-file
    level: should
    of: [main.generatedParser, ..., main.spin]
    stack:
      - [main.generatedParser@line=in-driver, main.driverCallee]
      - [main.generatedParser@line=in-grammar, main.actionCallee]
