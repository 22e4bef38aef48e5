attach: ["{peers}/one-collect/record", "{hz}", "{pid}", "{profile}"]
ready: {output: recording}
lacks: [error-frames, thread-names]
version: [cat, "{peers}/one-collect/version"]
probe:
  command: [ls, "{peers}/one-collect/record"]
  remedy: Run `ci/setup peers/one-collect` in flametest's source folder.
