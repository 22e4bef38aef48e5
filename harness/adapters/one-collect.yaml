name: one-collect
attach: ["{peers}/one-collect/record", "{hz}", "{pid}", "{profile}"]
ready: {output: recording}
warmup_ms: 150  # it reads the mappings in a thread of its own, once it already samples
lacks: [error-frames, thread-names]
version: [cat, "{peers}/one-collect/version"]
probe: [ls, "{peers}/one-collect/record"]
remedy: Run `ci/setup peers/one-collect` in flametest's source folder.
