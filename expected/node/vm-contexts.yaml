title: Calls go into another context and back
cause: >-
  Frames of another context were filtered out, or the walk ended where C++ had entered the script.
  Profilers show all contexts of a thread, and go on above each entry.
checks:
  - name: both-contexts-shown
    phase: sandboxed
    stack: [enterSandbox, ..., insideSandbox, ..., backInMainContext]
