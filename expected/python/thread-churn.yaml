title: One Python thread works while others come and go
sources: [https://github.com/benfred/py-spy/pull/771]
cause: >-
  A thread ended between the listing of the threads and the look at it, and the whole sample was
  dropped. Profilers pass over a thread that has gone, and keep the others.
racy: true
parallel: true
checks:
  - name: sampled-beside-churn
    phase: beside-churn
    stack: [spin_beside_churn]
