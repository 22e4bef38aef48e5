title: A new thread's callers lie beyond a frame of 80 KiB
cause: >-
  The copy of the stack ends before the frame does. Profilers read the stack where the rules point,
  or copy up to the thread pointer, which lies just above a thread's stack.
builds: [i386]
checks:
  - name: leaf-kept
    phase: threads
    stack: [spin_below_frame]
  - name: callers-beyond-the-frame
    level: should
    of: [spin_below_frame]
    stack: [new_thread, holds_frame, spin_below_frame]
