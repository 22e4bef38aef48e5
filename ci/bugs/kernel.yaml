- name: kernel-callers-reversed
  what: the kernel's leaf is right, but its callers are in reverse order
  cases: [statistics/kernel-frames]
  edits:
    - in: bpf/recorder.c
      replace: sample->kernel_frames[i] - is_return_address
      with: "sample->kernel_frames[i ? sample->kernel_depth - i : 0] - is_return_address"

- name: kernel-above-user
  what: the kernel's frames are put on the root's side of the user's
  cases: [statistics/kernel-frames]
  edits:
    - in: bpf/recorder.c
      before: tally_add(recorder->tally, &stack);
      insert: |
        for (size_t i = 0; i < sample->kernel_depth; i++) {
            const Location *first = stack.locations[0];
            memmove(stack.locations, stack.locations + 1, (stack.depth - 1) * sizeof first);
            stack.locations[stack.depth - 1] = first;
        }

- name: kernel-marker-as-leaf
  what: PERF_CONTEXT_KERNEL is taken for the innermost kernel frame
  cases: [statistics/kernel-frames]
  edits:
    - in: bpf/recorder.c
      before: for (size_t i = 0; i < MIN(sample->kernel_depth, MAX_KERNEL_FRAMES); i++)
      insert: |
        if (sample->kernel_depth > 0 && unwound->depth < 100)
            stack.locations[stack.depth++] = unmapped_location(recorder, (uint64_t)-128, true);

- name: user-marker-as-frame
  what: PERF_CONTEXT_USER is taken for a frame between the kernel's and the user's
  cases: [statistics/kernel-frames]
  edits:
    - in: bpf/recorder.c
      before: add_user_frames(recorder, sample, &stack);
      insert: |
        if (sample->kernel_depth > 0 && unwound->depth < 100)
            stack.locations[stack.depth++] = unmapped_location(recorder, (uint64_t)-512, true);
