- case: basics/one-thread
  bug: the unwinder skips the caller of the leaf
  damage:
    - {remove: chain_middle}
  fails: [chain-sampled, chain-whole]
