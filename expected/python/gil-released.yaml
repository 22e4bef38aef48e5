title: Four threads work in C without the GIL, and one in Python
sources:
  - https://github.com/intel/gprofiler/issues/501
cause: >-
  Only the thread that holds the GIL was sampled, or each sample got that thread's frames. Profilers
  find the interpreter's state for the very thread that is running.
parallel: true
checks:
  - name: holder-gets-its-time
    phase: with-gil
    stack: [interpreted_thread, ..., spin_with_gil]
  - name: others-get-their-time
    phase: without-gil
    stack: [released_thread]
  - name: c-under-its-own-thread
    needs: [native-frames]
    of: [spin_without_gil]
    stack: [released_thread, ..., spin_without_gil]
