title: Three functions have the same name
cause: >-
  Functions were told apart by name, or by name and file, so they got each other's lines or callees.
  Profilers know a function by its script and its position there.
checks:
  - name: listeners-sampled
    phase: listeners
    stack: [notifyListeners, ..., "*handleEvent", ..., "leafOf*"]
  - name: keyboard-seen
    of: [leafOfKeyboard]
    stack: ["*handleEvent", ..., leafOfKeyboard]
  - name: other-file-seen
    of: [leafOfOtherFile]
    stack: ["*handleEvent", ..., leafOfOtherFile]
  - name: each-on-its-line
    needs: [jit-metadata]
    of: ["leafOf*"]
    stack:
      - ["*handleEvent@line=mouse", ..., leafOfMouse]
      - ["*handleEvent@line=keyboard", ..., leafOfKeyboard]
      - ["*handleEvent@line=other-file", ..., leafOfOtherFile]
