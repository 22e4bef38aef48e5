title: A process of a pid namespace exits, and one of the next takes both its pids
sources: [https://github.com/javierhonduco/lightswitch/commit/a2acb4c120563968688c618f5ca2f4fb32624e5a]
cause: >-
  An exit was reported under the pid of another namespace, so the old process was kept. Profilers
  translate the pid of every event, as they do that of a sample.
  If lifecycle/pid-reuse or lifecycle/pid-namespace fails too, mend that first.
needs: [children]
checks:
  - name: second-owner-named
    phase: later
    stack: [work_in_twin, spin_in_second_image]
