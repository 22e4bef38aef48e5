title: The work is done by a hundred brief Python threads
sources: [https://github.com/benfred/py-spy/pull/771]
cause: >-
  The list of threads was read too seldom, or a thread's first sample only started its clock, or its
  samples went with it. Profilers look for new threads at each sample.
racy: true
checks:
  - name: brief-threads-sampled
    phase: brief
    stack: [brief_thread]
