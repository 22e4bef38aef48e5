title: In a pid namespace, a library is unloaded and another takes its address
sources: [https://github.com/javierhonduco/lightswitch/commit/a2acb4c120563968688c618f5ca2f4fb32624e5a]
cause: >-
  An unmapping was reported under the pid of another namespace, so the old library was kept.
  Profilers translate the pid of every event, as they do that of a sample.
  If mappings/dlclose-reuse or lifecycle/pid-namespace fails too, mend that first.
needs: [children]
checks:
  - name: sampled-after-unloading
    phase: latter
    stack: [spin_under_latter]
  - name: not-named-as-former
    of: [spin_under_latter]
    never: ["former_*"]
