# No bugs, but other reasonable ways to build a profiler. The suite must pass each.
- name: unchanged
  what: the profiler as it is, without which a catch would prove nothing
  edits: []

- name: addresses-are-file-offsets
  what: addresses and mappings are written as if each file had been loaded at 0
  edits:
    - in: lib/write_pprof.c
      after: mapping->file_offset = module->file_offset;
      insert: |
        if (module->path[0] == '/') {
            mapping->memory_start = module->file_offset;
            mapping->memory_limit = module->file_offset + module->limit - module->start;
        }
    - in: lib/write_pprof.c
      after: location->address = run.frames[0]->address;
      insert: |
        const Module *module = run.frames[0]->module;
        if (module && module->path[0] == '/')
            location->address += module->file_offset - module->start;

- name: base-names-of-sources
  what: source files are given without their folders
  edits:
    - in: lib/write_pprof.c
      replace: string_index(writer, frame->file)
      with: 'string_index(writer, frame->file ? basename(frame->file) : NULL)'

- name: no-optional-values
  what: the profile has no build ids, no start and no duration
  edits:
    - in: lib/write_pprof.c
      replace: "string_index(writer, module->build_id)"
      with: "0"
    - in: lib/write_pprof.c
      replace: = start_ns;
      with: = 0;
    - in: lib/write_pprof.c
      replace: = duration_ns;
      with: = 0;

- name: no-error-frames
  what: a stack that is cut short is counted, but not marked
  options: [--lacks, error-frames]
  edits:
    - in: bpf/recorder.c
      replace: = options->error_frames;
      with: = false;
