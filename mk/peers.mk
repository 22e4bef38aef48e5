# Runs of the profilers that `ci/setup peers` installs, beside `make matrix`.
.PHONY: history loader-deadlock

history: all ## Show which real fixes the suite sees, in old and new releases [PROFILERS=...] [ARGS=--own-cases] [LOWER_PARANOID=1]
	@$(PYTHON) -B -m ci.history $(PROFILER_CHOICE) $(ARGS)

loader-deadlock: all ## Show pprof-rs 0.6.0 hanging in harm/dl-iterate-phdr, and 0.6.1 passing [ARGS='--repeat 20']
	@$(PYTHON) -B -m ci.loader_deadlock --build $(BUILD) $(ARGS)
