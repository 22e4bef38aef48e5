.PHONY: docs
docs: harness ## Regenerate the list of cases in docs/cases.md
	@$(PYTHON) -B -m ci.case_list $(BUILD) > $(BUILD)/cases.md && cp $(BUILD)/cases.md docs/cases.md
