title: A thread that C has started calls Python
cause: >-
  The thread was not known to the threading module, or its state was remembered from an earlier
  call. Profilers look a thread's state up for each sample.
checks:
  - name: guest-sampled
    phase: called
    stack: [called_from_c, ..., spin_as_guest]
  - name: no-frames-of-another-thread
    of: [spin_as_guest]
    never: [wait_for_native_thread]
  - name: c-above-python
    needs: [native-frames]
    of: [spin_as_guest]
    stack: [native_thread_main, ..., called_from_c]
