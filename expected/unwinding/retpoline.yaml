title: An indirect call goes through a retpoline
cause: >-
  The thunk's unwind rules do not follow what it does to the stack. Profilers know it by its
  instructions, and skip the word that it has pushed.
checks:
  - name: calls-sampled
    phase: calls
    stack: [[call_often], ["__llvm_retpoline*"], [brief_target], [spin_in_step]]
  - name: thunk-below-its-caller
    level: should
    needs: [unwind-tables]
    of: ["__llvm_retpoline*"]
    stack: [main, call_often, "__llvm_retpoline*"]
