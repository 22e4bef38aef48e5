- name: symbol-lacks-first-byte
  what: the first byte of a symbol is not counted as part of it
  cases: [symbols/symbol-edges]
  edits:
    - in: lib/symbols/symbol_table.c
      replace: table->ranges, symbol->start, end, i
      with: table->ranges, symbol->start + 1, end, i

- name: symbol-lacks-last-byte
  what: the last byte of a symbol is not counted as part of it
  cases: [symbols/symbol-edges]
  edits:
    - in: lib/symbols/symbol_table.c
      replace: table->ranges, symbol->start, end, i
      with: table->ranges, symbol->start, end - 1, i

- name: symbol-one-byte-too-long
  what: the byte after a symbol gets its name
  cases: [symbols/symbol-edges]
  edits:
    - in: lib/symbols/symbol_table.c
      replace: table->ranges, symbol->start, end, i
      with: table->ranges, symbol->start, end + 1, i

- name: nearest-symbol
  what: sizes are ignored, so code without a name gets that of the symbol before it
  cases: [symbols/stripped-nearest]
  edits:
    - in: lib/symbols/symbol_table.c
      replace: table->ranges, symbol->start, end, i
      with: table->ranges, symbol->start, end + 4096, i

- name: inlined-call-has-no-end
  what: an inlined call is taken to cover all that follows its start, and so its siblings
  cases: [symbols/inline-siblings]
  edits:
    - in: lib/symbols/sources.c
      replace: DW_TAG_inlined_subroutine && covers(unit, &die, address)
      with: DW_TAG_inlined_subroutine && dwarf_ranges(&die, 0, &base, &start, &end) > 0 && start <= address
    - in: lib/symbols/sources.c
      after: Dwarf_Die inner = die;
      insert: "Dwarf_Addr base, start, end;"

- name: inlined-names-shifted
  what: the innermost inlined call gets the name of the function around it
  cases: [symbols/inline-frames]
  edits:
    - in: lib/symbols/symbols.c
      after: size_t count = ask_dwarf(symbols, address, frames);
      insert: if (count > 1) frames[count - 1].function = frames[count - 2].function;
