title: A leaf spends its time on two adjacent lines
cause: >-
  The profiler took the wrong row of the line table, or one line for the whole function. The row of
  an address is the last one that starts at or before it.
needs: [lines]
builds: [compilers]
checks:
  - name: upper-loop-on-its-line
    phase: upper
    stack: [spin_on_two_lines@line=upper-loop, $]
  - name: lower-loop-on-its-line
    phase: lower
    stack: [spin_on_two_lines@line=lower-loop, $]
