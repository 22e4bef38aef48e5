- case: unwinding/asm-no-cfi
  bug: the neighbour's last rule is applied, and finds a pushed word
  damage:
    - {replace: [spin_without_rules], with: [decoy_with_rules, spin_without_rules]}
  fails: [no-caller-invented]

- case: unwinding/cfa-expression
  bug: the expression is unsupported, and the frame pointer skips a caller
  damage:
    - {remove: call_assembly}
  fails: [stack-whole]

- case: unwinding/coroutine-stack
  bug: a stack kept from before the switch is joined to the new leaf
  damage:
    - {rename: ping_coroutine, to: pong_coroutine}
  fails: [coroutines-sampled, coroutines-not-mixed]

- case: unwinding/debug-frame-only
  bug: .debug_frame is never read
  damage:
    - {cut_callers: spin_under_debug_frame}
  fails: [stack-whole]

- case: unwinding/deep-recursion
  bug: a stack past the limit is dropped
  damage:
    - {drop: [spin_at_depth_2000]}
  fails: [leaf-end-kept-at-2000]

- case: unwinding/deep-recursion
  bug: a stack is cut at 127 frames with no mark
  damage:
    - {keep_innermost: 127}
  fails: [whole-at-200, whole-at-2000, whole-or-marked]

- case: unwinding/huge-frame
  bug: the walk ends with the copy of the stack, with no mark
  damage:
    - {cut_callers: "holds_*"}
  fails: [callers-beyond-40-kib, callers-beyond-1-mib, whole-or-marked]

- case: unwinding/no-eh-frame-hdr
  bug: the whole file is rejected
  damage:
    - {cut_callers: spin_in_library}
    - {rename: spin_in_library, to: ""}
  fails: [library-named]

- case: unwinding/no-frame-pointers
  bug: the walk follows a register that holds no frame pointer
  damage:
    - {cut_callers: spin_at_level_five}
  fails: [stack-whole]

- case: unwinding/noreturn-last-call
  bug: the return address is looked up as it stands
  damage:
    - {rename: ends_in_call, to: next_function}
  fails: [caller-named]

- case: unwinding/openssl-sha512
  bug: the rule reads a word that was not copied
  damage:
    - {cut_callers: "*@libcrypto.so*"}
  fails: [callers-survive]

- case: unwinding/plt-stub
  bug: the PLT's expression is unsupported
  damage:
    - {cut_callers: "*abs*"}
  fails: [stub-keeps-caller]

- case: unwinding/plt-stub
  bug: the stub takes the nearest symbol's name
  damage:
    - {rename: "*abs*", to: _init}
  fails: [stub-named]

- case: unwinding/prologue-epilogue
  bug: the frame pointer is followed while the frame is half built
  damage:
    - {remove: call_in_tight_loop, in: [tiny_function], portion: 0.5}
  fails: [direct-caller-kept]

- case: unwinding/realigned-stack
  bug: the expression for the CFA is unsupported
  damage:
    - {cut_callers: realigned_function}
  fails: [stack-whole]

- case: unwinding/remember-state
  bug: the CFA's rule is not restored, so the return address reads as zero
  damage:
    - {cut_callers: spin_after_early_returns}
  fails: [stack-whole]

- case: unwinding/sigaltstack
  bug: the falling stack pointer ends the walk
  damage:
    - {cut_callers: on_alternate_stack}
  fails: [interrupted-code-follows]

- case: unwinding/signal-at-entry
  bug: one is subtracted from the interrupted address
  damage:
    - {rename: faults_at_entry, to: function_before}
    - {cut_callers: function_before}
  fails: [neighbour-not-named, interrupted-code-follows]

- case: unwinding/signal-handler
  bug: the walk stops at the trampoline
  damage:
    - {cut_callers: on_signal}
  fails: [interrupted-code-follows]

- case: unwinding/tail-calls
  bug: a return address is refused because its call names another function
  damage:
    - {cut_callers: spin_after_tail_calls}
  fails: [true-caller-follows]

- case: unwinding/vdso
  bug: the vDSO's unwind tables are not read
  damage:
    - {cut_callers: "*@[vdso]"}
  fails: [callers-survive]

- case: unwinding/vdso
  bug: the vDSO is taken for anonymous memory
  damage:
    - {unmap: "*@[vdso]"}
  fails: [leaf-in-vdso]

- case: unwinding/vdso
  bug: the vDSO's code is put in the module of its caller
  damage:
    - {rename: "*@[vdso]", to: clock_gettime@libc.so.6}
    - {scale: [...], by: 16}  # it takes later rounds to show that none is not chance
  fails: [vdso-shown]

- case: unwinding/cfa-registers
  bug: the sample does not hold r12 or r13
  damage:
    - {cut_callers: leaf_based_on_r12}
    - {cut_callers: leaf_based_on_r13}
  fails: [leaves-unwound]

- case: unwinding/cfa-registers
  bug: the rule that restores rbx is ignored
  damage:
    - {cut_callers: based_on_rbx}
  fails: [registers-restored]

- case: unwinding/plt-offsets
  bug: the return address is always taken from the top of the stack
  damage:
    - {keep_innermost: 1, in: [with_one_word_pushed]}
    - {keep_innermost: 1, in: [with_two_words_pushed]}
  fails: [unwound-after-push, unwound-in-header]

- case: unwinding/block-sections
  bug: a block is taken for the start of a function
  damage:
    - {cut_callers: "inner_caller*"}
  fails: stack-whole

- case: unwinding/bolt-rewritten
  bug: rules in the old section are not found
  damage:
    - {cut_callers: inner_caller}
  fails: stack-whole

- case: unwinding/dwarf64
  bug: the length's escape is misread
  damage:
    - {keep_innermost: 1}
  fails: stack-whole

- case: unwinding/frame-pointers-only
  bug: the stack is searched for return addresses
  damage:
    - {insert: long_returned, before: holds_stale_addresses}
  fails: no-caller-invented

- case: unwinding/linked-stack
  bug: only the second stack is copied
  damage:
    - {cut_callers: on_new_stack}
  fails: leads-back-to-the-first

- case: unwinding/longjmp
  bug: a shadow stack is not unwound
  damage:
    - {insert: abandoned, before: spin_after_jump}
  fails: abandoned-frames-gone

- case: unwinding/retpoline
  bug: the target is taken for the return address
  damage:
    - {insert: brief_target, before: "__llvm_retpoline*"}
  fails: thunk-below-its-caller

- case: unwinding/sframe-only
  bug: SFrame is not read
  damage:
    - {cut_callers: library_inner}
  fails: stack-whole

- case: unwinding/stack-probe-loop
  bug: the copy ends at the page that is not there
  damage:
    - {cut_callers: probe_large_frame}
  fails: stack-whole

- case: unwinding/vsyscall
  bug: the page is taken for the kernel's
  damage:
    - {remove: call_vsyscall}
  fails: caller-kept

- case: unwinding/reused-big-frame
  bug: the old return addresses are taken for live ones, so the copy leaves the callers out
  damage:
    - {cut_callers: holds_old_words, portion: 0.5}
  fails: second-stack-whole

- case: unwinding/big-frame-in-thread
  bug: the copy of the thread's stack ends after 64 KiB
  damage:
    - {cut_callers: holds_frame}
  fails: callers-beyond-the-frame

- case: unwinding/rare-instructions
  bug: the rules after a nop are ignored
  damage:
    - {cut_callers: spin_after_nop}
  fails: [nop-passed-over]

- case: unwinding/plt-sized-expression
  bug: every expression of 11 bytes is taken for a PLT's
  damage:
    - {replace: [spin_under_lookalike], with: [never_runs, spin_under_lookalike]}
  fails: [no-caller-invented]

- case: unwinding/restored-register
  bug: DW_CFA_restore is ignored
  damage:
    - {cut_callers: spin_after_restore}
  fails: [stack-whole]

- case: unwinding/remembered-registers
  bug: only the CFA is remembered
  damage:
    - {cut_callers: call_assembly}
  fails: [stack-whole]

- case: unwinding/return-in-register
  bug: DW_CFA_register is ignored
  damage:
    - {replace: [spin_with_scratch_register], with: [never_runs, spin_with_scratch_register]}
  fails: [slot-not-read]

- case: unwinding/return-in-register
  bug: registers are restored in place, one by one
  damage:
    - {replace: [spin_with_saved_register], with: [never_runs, spin_with_saved_register]}
  fails: [saved-value-not-used]

- case: unwinding/moved-return
  bug: the word below the CFA is always taken
  damage:
    - {replace: [spin_with_moved_return], with: [never_runs, spin_with_moved_return]}
  fails: [no-caller-invented]

- case: unwinding/debug-frame-in-debug-file
  bug: the stack is its leaf alone, with no mark
  damage:
    - {cut_callers: spin_in_chain}
  fails: [whole-or-marked, whole-or-counted]

- case: unwinding/return-probe
  bug: the frame pointer leads past the trampoline, and skips the caller
  damage:
    - {remove: calls_probed}
  fails: [caller-not-skipped, whole-or-counted]

- case: unwinding/split-stack
  bug: the walk ends with the segment, with no mark
  damage:
    - {cut_callers: outgrows_segment}
  fails: [whole-or-counted]

- case: unwinding/depth-limits
  bug: the limit is 127 frames
  damage:
    - {keep_innermost: 127}
  fails: [whole-at-180, whole-at-240, whole-at-490, whole-at-1000]
