title: One Python thread works while others come and go
sources: [https://github.com/benfred/py-spy/pull/771]
cause: >-
  A thread ended between the listing of the threads and the look at it, and the whole sample was
  dropped. Profilers pass over a thread that has gone, and keep the others.
racy: true
parallel: true
checks:
  - name: sampled-beside-native-threads
    phase: native-threads
    stack: [work_beside_native_threads]
  - name: sampled-beside-python-threads
    phase: python-threads
    stack: [work_beside_python_threads]
