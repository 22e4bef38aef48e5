# Runs that take too long, or need too quiet a machine, for CI.
PROFILER_CHOICE = --build $(BUILD) $(if $(filter-out 0,$(LOWER_PARANOID)),--lower-paranoid) $(PROFILERS)

.PHONY: bench soak matrix baselines hunts

bench: all ## Measure speed and memory against their targets, into docs/figures.md [BENCHMARKS='suite record']
	@$(PYTHON) -B -m ci.bench --build $(BUILD) $(BENCHMARKS)

soak: all ## Run thousands of cases, half of them beside CPU hogs, and want no false alarm
	@$(PYTHON) -B -m ci.soak --build $(BUILD) $(ARGS)

matrix: all ## Run every installed profiler into build/matrix and docs/figures.md [PROFILERS=...] [ARGS=SELECT] [LOWER_PARANOID=1]
	@$(PYTHON) -B -m ci.matrix $(PROFILER_CHOICE) -- $(ARGS)

baselines: all ## The same, and bring the bundled baselines up to date [PROFILERS=...] [LOWER_PARANOID=1]
	@$(PYTHON) -B -m ci.revisions $(BUILD)
	@$(PYTHON) -B -m ci.matrix $(PROFILER_CHOICE) -- --update-baseline $(ARGS)

hunts: all ## Hunt every installed profiler into build/hunts [PROFILERS=...] [ARGS='--minutes 5']
	@$(PYTHON) -B -m ci.hunts $(PROFILER_CHOICE) -- $(ARGS)
