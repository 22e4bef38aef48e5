title: Stacks that stop short are marked, and whole ones are not
cause: >-
  The unwinder's result is dropped on the way to the profile, so a cut stack looks whole. Profilers
  add a root frame that names the reason, and only where the walk failed.
checks:
  - name: leaf-kept
    phase: damaged
    stack: [damaged_phase, spin_below_damage]
  - name: cut-marked
    level: should
    needs: [unwind-tables]
    of: [spin_below_damage]
    stack: [<error>, ..., spin_below_damage]
  - name: ordinary-stacks-whole
    phase: ordinary
    stack: [main, ordinary_phase, spin_in_ordinary_code]
  - name: whole-not-marked
    needs: [unwind-tables]
    of: [spin_in_ordinary_code]
    never: [<error>]
