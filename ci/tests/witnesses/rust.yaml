- case: rust/v0-names
  bug: the demangler does not know v0
  damage:
    - {rename: "workload::stir_twice", to: _RNvCs1_8workload10stir_twice}
  fails: demangled

- case: rust/semicolon-in-name
  bug: the name is split at its semicolon
  damage:
    - {insert: "<[u8", before: "*Stir*stir*"}
  fails: name-is-one-frame

- case: rust/escaped-names
  bug: the escapes are left in
  damage:
    - {rename: "*Stir*stir*", to: "_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$workload..Stir$GT$::stir"}
  fails: no-escapes-left

- case: rust/lookalike-names
  bug: the demangler for Rust takes the name of C++
  damage:
    - {rename: "*spin_in_cxx*", to: "_GLOBAL__N_1::spin_in_cxx"}
  fails: each-spelt-by-its-own-rules

- case: rust/inlined-generics
  bug: an inlined call takes the place of the function that holds it
  damage:
    - {remove: "workload::hold_inlined"}
  fails: profile/call-chain

- case: rust/inlined-generics
  bug: a caller is looked up at its return address
  damage:
    - {misplace: "workload::call_the_holder", lines: 1}
  fails: profile/source-lines

- case: rust/escaped-names
  bug: the first frame is added twice
  damage:
    - {double: "*Stir*stir*"}
  fails: profile/call-chain

- case: rust/v0-names
  bug: the unwinder stops after one step
  damage:
    - {cut_callers: "workload::stir_twice"}
  fails: profile/entry-point
