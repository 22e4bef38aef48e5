title: Children are started by fork and by cluster
sources:
  - https://github.com/nodejs/node/pull/27306
cause: >-
  The children inherit the profiler's options, and wrote over each other's output; or one was not
  known as Node by its new title. Profilers name their files by pid, and know the runtime by its
  symbols.
needs: [children]
checks:
  - name: forked-child-sampled
    phase: forked
    stack: [forkedChildLoop]
  - name: cluster-member-sampled
    phase: member
    stack: [clusterMemberLoop]
  - name: member-has-its-own-pid
    process: member
    phase: member
    stack: [clusterMemberLoop]
