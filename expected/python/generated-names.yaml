title: Generated functions have names that differ in a few letters
sources: [https://github.com/DataDog/dd-trace-py/pull/19641]
cause: >-
  Functions were told apart by their address, their first line and a part of their name. Profilers
  put the whole name into the key, or learn when code is freed.
checks:
  - name: all-sampled
    phase: generated
    stack: ["spin_under_*"]
  - name: first-named
    of: [spin_under_plain]
    stack: ["get_handler_*_users_*", ..., spin_under_plain]
  - name: other-start-named
    of: [spin_under_other_start]
    stack: ["put_handler_*_users_*", ..., spin_under_other_start]
  - name: other-middle-named
    of: [spin_under_other_middle]
    stack: ["get_handler_*_items_*", ..., spin_under_other_middle]
