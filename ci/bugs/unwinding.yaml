- name: rbx-from-wrong-slot
  what: rbx is restored from the word beside the one in which a callee saved it
  processor: x86_64
  cases: [unwinding/cfa-registers]
  edits:
    - in: bpf/unwind/cfi.c
      after: Formula formula = to_formula(ops, length - is_value);
      insert: if (number == 3 && formula.base == BASE_CFA) formula.offset += 8;

- name: rbp-from-wrong-slot
  what: rbp is restored from the word beside the one in which a callee saved it
  processor: x86_64
  cases: [unwinding/cfa-registers]
  edits:
    - in: bpf/unwind/cfi.c
      after: Formula formula = to_formula(ops, length - is_value);
      insert: if (number == 6 && formula.base == BASE_CFA) formula.offset += 8;

- name: r12-from-wrong-slot
  what: r12 is restored from the word beside the one in which a callee saved it
  processor: x86_64
  cases: [unwinding/cfa-registers]
  edits:
    - in: bpf/unwind/cfi.c
      after: Formula formula = to_formula(ops, length - is_value);
      insert: if (number == 12 && formula.base == BASE_CFA) formula.offset += 8;

- name: r13-from-wrong-slot
  what: r13 is restored from the word beside the one in which a callee saved it
  processor: x86_64
  cases: [unwinding/cfa-registers]
  edits:
    - in: bpf/unwind/cfi.c
      after: Formula formula = to_formula(ops, length - is_value);
      insert: if (number == 13 && formula.base == BASE_CFA) formula.offset += 8;

- name: r14-from-wrong-slot
  what: r14 is restored from the word beside the one in which a callee saved it
  processor: x86_64
  cases: [unwinding/cfa-registers]
  edits:
    - in: bpf/unwind/cfi.c
      after: Formula formula = to_formula(ops, length - is_value);
      insert: if (number == 14 && formula.base == BASE_CFA) formula.offset += 8;

- name: r15-from-wrong-slot
  what: r15 is restored from the word beside the one in which a callee saved it
  processor: x86_64
  cases: [unwinding/cfa-registers]
  edits:
    - in: bpf/unwind/cfi.c
      after: Formula formula = to_formula(ops, length - is_value);
      insert: if (number == 15 && formula.base == BASE_CFA) formula.offset += 8;

- name: rbx-not-sampled
  what: rbx is read from the place of r11 in the sampled registers
  processor: x86_64
  cases: [unwinding/cfa-registers]
  edits:
    - in: bpf/unwind/arch_x86.c
      replace: "{10, 12, 11, 5, 13,"
      with: "{10, 12, 11, 6, 13,"

- name: r12-to-r15-backwards
  what: r12 to r15 are read from the sampled registers in reverse order
  processor: x86_64
  cases: [unwinding/cfa-registers]
  edits:
    - in: bpf/unwind/arch_x86.c
      replace: "3, 2, 1, 0, 16}"
      with: "0, 1, 2, 3, 16}"

- name: plt-has-one-rule
  what: the return address is taken to be on top of the stack all through the PLT
  processor: x86_64
  cases: [unwinding/plt-offsets]
  edits:
    - in: bpf/unwind/table.c
      before: bool is_planted =
      insert: |
        find_section(table, address, &code);
        if (code.in_plt)
            return arch_frameless_rule(arch, 0, rule);

- name: plt-header-second-push-missed
  what: the word that the PLT's header pushes is overlooked
  processor: x86_64
  cases: [unwinding/plt-offsets]
  edits:
    - in: bpf/unwind/table.c
      before: bool is_planted =
      insert: |
        find_section(table, address, &code);
        if (code.in_plt && code.section_offset < 16 && code_at(&code)[1 - (int)code.section_offset] == 0x35)
            return arch_frameless_rule(arch, 1, rule);

- name: cfa-expressions-refused
  what: a frame whose base is a DWARF expression ends the stack
  cases: [unwinding/cfa-expression, unwinding/realigned-stack]
  edits:
    - in: bpf/unwind/cfi.c
      replace: if (!convert(frame, arch, rule))
      with: if (!convert(frame, arch, rule) || rule->cfa.expression)

- name: signal-frame-is-root
  what: a stack ends at a signal frame, and is counted as whole
  cases: [unwinding/signal-handler]
  edits:
    - in: bpf/unwind/unwind.c
      replace: if (rule->kind == RULE_ROOT ||
      with: if (rule->kind == RULE_ROOT || rule->kind == RULE_SIGNAL ||
