title: A function loses its optimised code while it waits for a callee
cause: >-
  Code was forgotten as soon as V8 gave it up, though a frame still returned into it. Profilers keep
  it until its memory is used again, and read the function from the frame.
checks:
  - name: function-named-throughout
    phase: cycles
    stack: [[losesItsCode, ..., doomCaller, ..., whileDoomed], [losesItsCode, ..., afterRebuild]]
  - name: rebuilt-frame-on-its-line
    needs: [jit-metadata]
    of: [afterRebuild]
    stack: [losesItsCode@line=rebuilt]
