- name: mapping-offset-zero
  what: every mapping's file offset is written as 0
  cases: [basics/one-thread]
  edits:
    - in: lib/write_pprof.c
      replace: "= module->file_offset;"
      with: "= 0;"

- name: mapping-limit-is-size
  what: a mapping's size is written in place of its end
  cases: [basics/one-thread]
  edits:
    - in: lib/write_pprof.c
      replace: "= module->limit;"
      with: "= module->limit - module->start;"

- name: build-id-of-program
  what: every library gets the build id of the program
  cases: [basics/one-thread]
  edits:
    - in: lib/write_pprof.c
      after: mapping->build_id = string_index(writer, module->build_id);
      insert: |
        if (module->build_id && writer->mappings.messages->len > 0)
            mapping->build_id = ((Pprof__Mapping *)writer->mappings.messages->pdata[0])->build_id;

- name: build-id-backwards
  what: the digits of a build id are in reverse order
  cases: [basics/one-thread]
  edits:
    - in: lib/symbols/symbols.c
      after: symbols->build_id = debug_file_build_id(elf);
      insert: if (symbols->build_id) g_strreverse(symbols->build_id);

- name: offset-is-address
  what: an offset in a file is taken for the address that the file gives it
  cases: [mappings/lld-layout]
  edits:
    - in: bpf/unwind/table.c
      replace: "*address = table->text.p_vaddr + (offset - table->text.p_offset);"
      with: "*address = offset;"

- name: first-mapping-wins
  what: a new mapping is ignored if its address is known already
  cases: [mappings/dlclose-reuse]
  edits:
    - in: bpf/process/processes.c
      replace: if (process && region->start < region->end)
      with: if (process && region->start < region->end && !address_space_find(process->space, region->start))

- name: anonymous-mappings-ignored
  what: the news of an anonymous mapping is dropped, so a library that was there stays
  cases: [mappings/anonymous-reuse]
  edits:
    - in: bpf/process/processes.c
      replace: if (process && region->start < region->end)
      with: if (process && region->start < region->end && strcmp(region->path, "//anon") != 0)

- name: file-known-by-inode
  what: a library that is written over in place keeps its old symbols
  cases: [mappings/rewritten-library]
  edits:
    - in: bpf/process/elf_cache.c
      replace: file && is_still(file, &id)
      with: file

- name: file-known-by-path
  what: two libraries that were loaded from one path share their symbols
  cases: [mappings/replaced-library]
  edits:
    - in: bpf/process/elf_cache.c
      before: CachedFile *file = g_hash_table_lookup(cache->files, &id);
      insert: if (!is_vdso) id = (FileId){.inode = g_str_hash(region->path)};
