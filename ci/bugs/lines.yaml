- name: line-of-return-address
  what: callers have the right names, but the lines of their return addresses
  cases: [lines/call-site]
  edits:
    - in: lib/symbols/sources.c
      replace: dwarf_getsrc_die(&unit->die, address)
      with: dwarf_getsrc_die(&unit->die, address + 1)

- name: line-counted-from-zero
  what: every line that is written is one too low
  cases: [lines/leaf-line]
  edits:
    - in: lib/write_pprof.c
      replace: line->line = run.frames[i]->line;
      with: line->line = MAX(run.frames[i]->line, 1) - 1;

- name: line-of-first-sample
  what: each function keeps the first line that was seen in it
  cases: [lines/leaf-line, lines/call-site]
  edits:
    - in: lib/write_pprof.c
      after: line->line = run.frames[i]->line;
      insert: |
        static int64_t first_lines[1 << 16];
        int64_t *first = &first_lines[line->function_id % G_N_ELEMENTS(first_lines)];
        line->line = *first = *first ? *first : line->line;

- name: inlined-call-at-declaration
  what: the caller of an inlined function gets the line at which that function is declared
  cases: [lines/inlined-call-site]
  edits:
    - in: lib/symbols/sources.c
      replace: dwarf_attr(call, DW_AT_call_line, &attribute)
      with: dwarf_attr_integrate(call, DW_AT_decl_line, &attribute)

- name: file-of-unit
  what: code from a header gets the file that was compiled
  cases: [lines/dwarf5-file]
  edits:
    - in: lib/symbols/sources.c
      replace: dwarf_linesrc(line, NULL, NULL)
      with: dwarf_diename(&unit->die)

- name: call-file-off-by-one
  what: the caller of an inlined function gets the next file of the line table
  cases: [lines/inlined-call-site]
  edits:
    - in: lib/symbols/sources.c
      replace: dwarf_filesrc(files, number,
      with: dwarf_filesrc(files, number + 1,
