- name: process-memory-leak
  what: 256 KiB stay behind for each process that has ended
  cases: [cost/process-churn]
  edits:
    - in: bpf/process/processes.c
      after: process->state = PROCESS_GONE;
      insert: static void *volatile kept; kept = memset(g_malloc(256 << 10), 1, 256 << 10);

- name: process-descriptor-leak
  what: a descriptor of each child's folder in /proc stays open
  cases: [cost/process-churn]
  edits:
    - in: bpf/process/processes.c
      after: memcpy(child->name, parent->name, sizeof child->name);
      insert: g_autofree char *folder = g_strdup_printf("/proc/%d", pid); g_dir_open(folder, 0, NULL);

- name: library-descriptor-leak
  what: the descriptor of a file that is no longer mapped stays open
  cases: [cost/library-churn]
  edits:
    - in: bpf/process/elf_cache.c
      replace: close(file->fd);
      with: ""

- name: library-symbols-leak
  what: the symbols of a file that leaves the cache are not freed
  cases: [cost/library-churn]
  edits:
    - in: bpf/process/elf_cache.c
      replace: g_clear_pointer(&file->parsed.names, file_names_unref);
      with: file->parsed.names = NULL;

- name: busy-wait
  what: it polls for samples without sleeping
  cases: [cost/overhead]
  edits:
    - in: bpf/session.c
      replace: "G_N_ELEMENTS(events), timeout_ms"
      with: "G_N_ELEMENTS(events), 0"

- name: slow-interrupt
  what: each sample reads the top of the stack again and again for 200 us, in the interrupt
  cases: [cost/overhead]
  edits:
    - in: bpf/sampler.bpf.c
      before: SEC("perf_event")
      insert: |
        static long read_again(__u32 index, struct stack_copy *copy)
        {
            read_user_word(copy->start);
            return bpf_ktime_get_ns() - copy->header.time_ns > 200000;
        }
    - in: bpf/sampler.bpf.c
      before: struct sample_record *sample =
      insert: bpf_loop(1 << 20, read_again, &copy, 0);
