title: One function makes calls from three lines
cause: >-
  The return address was looked up as it stands, one line was kept for each function, or an inlined
  call's line was paired with its holder's file. Profilers look a caller up one byte earlier, and
  take both file and line from the tables of that address.
needs: [lines]
shows_on: [stripped]
checks:
  - name: calls-sampled
    phase: calling
    stack: [main.callFromThreeLines, ..., main.spin]
  - name: first-call-on-its-line
    of: [main.firstCallee]
    stack: [main.callFromThreeLines@line=first-go-call, main.firstCallee]
  - name: second-call-on-its-line
    of: [main.secondCallee]
    stack: [main.callFromThreeLines@line=second-go-call, main.secondCallee]
  - name: inlined-call-on-its-line
    of: [main.thirdCallee]
    stack:
      - [main.callFromThreeLines@line=inlined-go-call, ..., main.thirdCallee]
      - [main.callFromThreeLines@line=call-in-inlined-go, main.thirdCallee]
