# Runs of the profilers that `ci/setup peers` installs, beside `make matrix`.
.PHONY: loader-deadlock

loader-deadlock: all ## Show pprof-rs 0.6.0 hanging in harm/dl-iterate-phdr, and 0.6.1 passing [ARGS='--repeat 20']
	@$(PYTHON) -B -m ci.loader_deadlock --build $(BUILD) $(ARGS)
