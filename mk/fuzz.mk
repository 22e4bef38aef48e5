# Fuzzing. A target is any FOLDER/fuzz/NAME_fuzz.c. It starts from FOLDER/fuzz/seeds/NAME/ and the
# files in FUZZ_SEEDS_NAME; what it learns and finds stays in $(BUILD)/fuzz/work/NAME/.
FUZZ_SECONDS ?= 600
FUZZ_SOURCES := $(wildcard $(addsuffix fuzz/*_fuzz.c,*/ */*/))
FUZZ_NAMES := $(patsubst %_fuzz.c,%,$(notdir $(FUZZ_SOURCES)))
FUZZ ?= $(FUZZ_NAMES)
fuzz_source = $(filter %/$(1)_fuzz.c,$(FUZZ_SOURCES))

EXAMPLE_PROFILES := $(BUILD)/examples
FUZZ_SEEDS_detection = $(EXAMPLE_PROFILES)/*
FUZZ_SEEDS_firefox = $(EXAMPLE_PROFILES)/firefox*
FUZZ_SEEDS_script = $(wildcard $(addprefix ci/tests/recorded/,py-spy/*/*/profile node-cpu-prof/*/*/profile))
FUZZ_SEEDS_nettrace = $(EXAMPLE_PROFILES)/nettrace* $(wildcard ci/tests/recorded/one-collect/*/*/profile)
FUZZ_SEEDS_protobuf = $(EXAMPLE_PROFILES)/pprof* $(EXAMPLE_PROFILES)/otlp*
FUZZ_SEEDS_text = $(addprefix $(EXAMPLE_PROFILES)/,folded* perf* bpftrace* gprofng*)
FUZZ_SEEDS_baseline = $(wildcard harness/adapters/*.baseline ci/tests/release/*/*.baseline)
FUZZ_SEEDS_yaml = $(wildcard expected/*/*.yaml harness/adapters/*.yaml)

.PHONY: fuzz example-profiles $(FUZZ_NAMES:%=fuzz-run-%)

fuzz: ## Fuzz the parsers and the unwinder [FUZZ='NAME...'] [FUZZ_SECONDS=600, for each]
	$(if $(filter-out $(FUZZ_NAMES),$(FUZZ)),$(error FUZZ must be among: $(FUZZ_NAMES)))
	@$(MAKE) --keep-going BUILD=$(BUILD)/fuzz CC=$(CLANG) WERROR= CFLAGS='-O1 -g' \
		SANITIZE='$(SANITIZERS) -fsanitize=fuzzer-no-link' $(FUZZ:%=fuzz-run-%)

example-profiles:
	@$(PYTHON) -B ci/tests/example_profiles.py $(EXAMPLE_PROFILES)

$(FUZZ_NAMES:%=fuzz-run-%): fuzz-run-%: $(BUILD)/fuzzers/% example-profiles
	@ci/fuzz $< $(BUILD)/work/$* $(FUZZ_SECONDS) $(FUZZ_SEEDS_$*) \
		$(wildcard $(dir $(call fuzz_source,$*))seeds/$*/*)

fuzz_part = $(if $(filter bpf/%,$(call fuzz_source,$(1))),RECORD,HARNESS)

.SECONDEXPANSION:
$(FUZZ_NAMES:%=$(BUILD)/fuzzers/%): $(BUILD)/fuzzers/%: \
		$$(call objects,$$(call fuzz_source,$$*) lib/fuzz/fuzz.c) \
		$$($$(call fuzz_part,$$*)_ARCHIVES)
	@mkdir -p $(@D)
	$(call say,LD,$@) $(LINK) -fsanitize=fuzzer $($(call fuzz_part,$*)_LIBS)
