# py-spy with native frames. It stops the process for each sample, on the wall clock.
launch: ["{peers}/py-spy/py-spy", record, --native, --subprocesses, --rate, "{hz}",
         --format, speedscope, --output, "{profile}", --, "{command}"]
runtimes: [python]
hz: 199
lacks: [kernel-frames, exact-rate, error-frames]
version: ["{peers}/py-spy/py-spy", --version]
probe:
  command: [ls, "{peers}/py-spy/py-spy"]
  remedy: Run `ci/setup peers/py-spy` in flametest's source folder.
