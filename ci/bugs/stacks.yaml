- name: root-doubled
  what: the outermost frame is recorded once more when the walk ends
  cases: [basics/one-thread]
  edits:
    - in: bpf/unwind/unwind.c
      after: result->outcome = walk(&state, finder, result);
      insert: |
        if (result->outcome == COUNTER_UNWIND_COMPLETE && result->depth < UNWIND_MAX_FRAMES) {
            result->frames[result->depth] = result->frames[result->depth - 1];
            result->depth++;
        }

- name: stack-word-above-root
  what: the walk goes one step past the entry point, and takes an address on the stack for a frame
  cases: [basics/one-thread]
  edits:
    - in: bpf/unwind/unwind.c
      before: if (rule->kind == RULE_ROOT ||
      insert: |
        if (rule->kind == RULE_ROOT && result->depth < UNWIND_MAX_FRAMES)
            result->frames[result->depth++] = (UnwoundFrame){sp + 8, sp, NULL, false};

- name: frame-below-root-skipped
  what: the function that the entry point calls is left out
  cases: [basics/one-thread]
  edits:
    - in: bpf/unwind/unwind.c
      after: result->outcome = walk(&state, finder, result);
      insert: |
        if (result->outcome == COUNTER_UNWIND_COMPLETE && result->depth > 3) {
            result->depth--;
            result->frames[result->depth - 1] = result->frames[result->depth];
        }

- name: silent-depth-limit
  what: a stack ends after 127 frames, and is counted as whole
  cases: [unwinding/deep-recursion, counters/truncated]
  edits:
    - in: bpf/unwind/unwind.c
      before: if (result->depth == UNWIND_MAX_FRAMES)
      insert: if (result->depth == 127) return COUNTER_UNWIND_COMPLETE;

- name: third-frame-skipped-3pct
  what: 3% of the stacks lack the caller of the leaf's caller
  edits:
    - in: bpf/recorder.c
      before: stack->locations[stack->depth++] = user_location(
      insert: if (i != 2 || g_random_double() >= 0.03)

- name: caller-doubled-3pct
  what: 3% of the stacks have the leaf's caller twice
  edits:
    - in: bpf/unwind/unwind.c
      after: result->outcome = walk(&state, finder, result);
      insert: |
        if (result->depth > 1 && result->depth < UNWIND_MAX_FRAMES && random() % 100 < 3) {
            for (size_t i = result->depth++; i > 1; i--)
                result->frames[i] = result->frames[i - 1];
        }
    - in: bpf/unwind/unwind.c
      before: static Counter find_cfa(
      insert: "#include <stdlib.h>"

- name: outer-frames-cut-3pct
  what: 3% of the stacks lose their three outermost frames, and nothing says so
  edits:
    - in: bpf/recorder.c
      before: count_stack(recorder, sample);
      insert: if (unwound->depth > 4 && g_random_double() < 0.03) unwound->depth -= 3;

- name: leaf-of-last-sample-3pct
  what: 3% of the stacks end in a leftover frame, the leaf of the sample before
  edits:
    - in: bpf/recorder.c
      before: add_user_frames(recorder, sample, &stack);
      insert: |
        static const Location *last_leaf;
        if (last_leaf && stack.depth == 0 && unwound->depth < 100 && g_random_double() < 0.03)
            stack.locations[stack.depth++] = last_leaf;
        if (unwound->depth > 0)
            last_leaf = user_location(recorder, &unwound->frames[0]);
