title: Optimised JavaScript is recursive, and has calls inlined into it
sources:
  - https://github.com/parca-dev/parca-agent/issues/3180
  - https://github.com/googleapis/cloud-profiler-nodejs/issues/348
cause: >-
  Optimised code keeps its lines in a table of source positions, each of which may belong to an
  inlined function. Profilers read that table, and the list of inlined calls beside it.
checks:
  - name: optimised-code-sampled
    phase: optimised
    stack: [descend, ..., spinBelowInlined]
  - name: inlined-calls-shown
    level: should
    needs: [jit-metadata]
    of: [spinBelowInlined]
    stack: [descend, outerInlined, innerInlined, ..., spinBelowInlined]
  - name: calls-on-their-lines
    level: should
    needs: [jit-metadata]
    of: [spinBelowInlined]
    stack: [descend@line=node-recursion, descend@line=node-bottom, outerInlined@line=node-outer,
            innerInlined@line=node-inner]
