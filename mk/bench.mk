# Measurements that take too long, or need too quiet a machine, for CI.
BENCHMARKS := $(filter-out measure,$(basename $(notdir $(wildcard ci/bench/*.py))))

.PHONY: bench soak

bench: all ## Measure speed and memory against their targets [BENCHMARKS='suite record']
	@status=0; for name in $(BENCHMARKS); do echo "== $$name"; \
		$(PYTHON) ci/bench/$$name.py --build $(BUILD) || status=1; done; exit $$status

soak: all ## Run thousands of cases, half of them on a busy machine, and want no false alarm
	@$(PYTHON) ci/soak.py --build $(BUILD) $(ARGS)
