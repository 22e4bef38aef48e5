# Tests and linters. A unit test is any */tests/*_test.c; other C files in its folder are helpers.
UNIT_SOURCES := $(wildcard lib/tests/*_test.c lib/*/tests/*_test.c harness/*/tests/*_test.c \
	harness/run/*/tests/*_test.c)
UNIT_TESTS += $(patsubst %.c,$(BUILD)/unit/%,$(UNIT_SOURCES))
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
test_helpers = $(call objects,$(filter-out %_test.c,$(wildcard $(dir $(1))*.c)))

.PHONY: check check-builds check-firefox lint format unit-tests sanitized-unit-tests

check: all unit-tests sanitized-unit-tests ## Run the unit tests, the end-to-end tests and the suite
	@$(PYTHON) -B -m ci.check --build $(BUILD) $(ARGS)

check-builds: all ## Run every case in every build, on every version of its runtime, into build/all-builds [ARGS=SELECT]
	@$(BUILD)/bin/flametest run --profiler reference --all-builds --strict --out $(BUILD)/all-builds $(ARGS)

check-firefox: harness ## Run the report page's tests in Firefox; needs firefox-esr and geckodriver
	@FLAMETEST_BUILD=$(BUILD) FLAMETEST_BROWSER=firefox $(PYTHON) -B -m pytest -q \
		ci/tests/test_report_page.py

unit-tests: $(UNIT_TESTS)
	@printf '%s\n' $(UNIT_TESTS) > $(BUILD)/unit/list

sanitized-unit-tests:
	@$(MAKE) BUILD=$(BUILD)/sanitized SANITIZE='$(SANITIZERS)' CFLAGS='-O1 -g' unit-tests

.SECONDEXPANSION:
$(patsubst %.c,$(BUILD)/unit/%,$(UNIT_SOURCES)): $(BUILD)/unit/%: $(BUILD)/obj/%.o \
		$$(call test_helpers,$$*) $(BUILD)/obj/harness.a $(BUILD)/obj/lib.a
	@mkdir -p $(@D)
	$(call say,LD,$@) $(LINK) $(HARNESS_LIBS) -lcmocka

lint: all ## Run the formatters' checks, the linters and the type checker [FILES='a.c b.py']
	@BUILD=$(BUILD) PYTHON=$(PYTHON) ci/lint $(FILES) -- $(PROJECT_CPPFLAGS) -Iworkloads/lib -std=gnu11

format: ## Reformat the C files
	@git ls-files -z '*.c' '*.h' ':!ci/tests/release' | xargs -0 clang-format -i
