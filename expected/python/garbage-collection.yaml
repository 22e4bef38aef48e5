title: The garbage collector walks the heap, and runs finalizers
cause: >-
  Samples were put off or dropped while the collector ran, or the walk stopped where it calls
  Python. Profilers read the thread's frames at any moment, and need no help from the interpreter.
checks:
  - name: collector-gets-its-time
    phase: walk
    stack: [walk_heap]
  - name: finalizers-get-their-time
    phase: finalize
    stack: [collect_cycle]
  - name: finalizer-under-its-cause
    of: [spin_in_finalizer]
    stack: [collect_cycle, ..., "*__del__", ..., spin_in_finalizer]
  - name: callback-under-its-cause
    of: [spin_in_callback]
    stack: [collect_cycle, ..., "*<lambda>", ..., spin_in_callback]
