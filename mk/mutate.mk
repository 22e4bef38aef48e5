# Mutation testing of the expectations; ci/tests/witnesses/README.md explains it.
.PHONY: mutate
mutate: all ## Show that every check can fail [RUN=DIR of a run under reference, or ARGS=SELECT]
	@$(PYTHON) -B -m ci.mutate --build $(BUILD) $(if $(RUN),--run '$(RUN)') $(ARGS)
