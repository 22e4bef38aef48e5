# Bugs that are put into the reference profiler; ci/bugs/README.md explains them.
.PHONY: bugs
bugs: all ## Show that the suite catches bugs in flametest-record [ARGS='NAME|KIND...']
	@$(PYTHON) -B -m ci.bugs --build $(BUILD) $(ARGS)
