- case: containers/nested-pid-namespaces
  bug: samples get the pid of another level
  damage:
    - {move: [spin_two_levels_down], to: middle}
  fails: pid-valid-for-the-profiler

- case: containers/overlayfs
  bug: the file is refused for its device number
  damage:
    - {unmap: mounted_call}
  fails: library-named

- case: containers/btrfs
  bug: the file is refused for its device number
  damage:
    - {unmap: mounted_call}
  fails: library-named

- case: containers/large-device-minor
  bug: the file is refused for its device number
  damage:
    - {cut_callers: spin_under_late_library}
  fails: [late-library-named]

- case: containers/unload-in-pid-namespace
  bug: the unmapping is missed
  damage:
    - {rename: latter_call, to: former_call}
  fails: not-named-as-former

- case: containers/exit-in-pid-namespace
  bug: the exit is missed
  damage:
    - {rename: spin_in_second_image, to: spin_in_first_image}
  fails: second-owner-named
