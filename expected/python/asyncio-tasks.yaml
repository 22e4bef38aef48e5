title: Two asyncio tasks take turns while a third waits
sources: [https://github.com/DataDog/dd-trace-py/pull/16118]
cause: >-
  The coroutines of one task were joined to the frames of another, or a suspended task was counted
  as running. A CPU profile has the frames of the running task alone.
checks:
  - name: loop-sampled
    phase: tasks
    stack: [run_event_loop]
  - name: left-under-its-task
    of: [spin_for_left]
    stack: [left_task, ..., left_step, ..., spin_for_left]
  - name: right-under-its-task
    of: [spin_for_right]
    stack: [right_task, ..., right_step, ..., spin_for_right]
  - name: tasks-kept-apart
    never: [[waiting_task], ["left_*", ..., "*right*"], ["right_*", ..., "*left*"]]
