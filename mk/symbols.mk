# The ELF files that the unit tests of lib/symbols read, built beside those tests.
SYMBOL_FIXTURES := lib/symbols/tests/fixtures

unit-tests: $(BUILD)/unit/$(SYMBOL_FIXTURES)/built

$(BUILD)/unit/$(SYMBOL_FIXTURES)/built: $(wildcard $(SYMBOL_FIXTURES)/*)
	$(call say,BUILD,$(@D)) $(SYMBOL_FIXTURES)/build $(@D)
