title: Built-in functions and operators enter Python five times on one stack
sources:
  - https://github.com/benfred/py-spy/pull/751
  - https://github.com/benfred/py-spy/issues/634
cause: >-
  The walk stopped at an entry from C, or could not pair it with a native frame. 3.11 marks an entry
  with a flag, and later versions with a frame that has no function.
shows_on: [3.12, 3.15]
checks:
  - name: whole-across-entries
    phase: entered
    stack: [sort_once, ..., sorting_key, ..., "*__neg__", ..., plain_call, ..., "*__getattr__", ...,
            "*replace_match", ..., innermost_generator, ..., spin_at_innermost]
