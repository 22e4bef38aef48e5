title: Children are spawned detached, and through a shell
cause: >-
  Children were followed only within a process group or for one generation, or kept what was known
  of the parent's heap. Profilers look at each process anew after its exec.
needs: [children]
checks:
  - name: detached-child-sampled
    phase: detached
    stack: [detachedChildLoop]
  - name: shells-child-sampled
    phase: below-shell
    stack: [shellsChildLoop]
  - name: child-has-its-own-pid
    process: detached
    phase: detached
    stack: [detachedChildLoop]
