# The flametest command, and the links that give the build folder the layout of an installation.
HARNESS_SOURCES := $(filter-out harness/cli/main.c,$(wildcard harness/*/*.c))
HARNESS_LIBS = $(shell $(PKG_CONFIG) --libs $(HARNESS_PACKAGES)) $(LIB_LIBS)
HARNESS_ARCHIVES := $(BUILD)/obj/harness.a $(BUILD)/obj/lib.a

.PHONY: harness
all: harness
harness: $(BUILD)/bin/flametest $(BUILD)/share/flametest

$(BUILD)/obj/harness.a: $(call objects,$(HARNESS_SOURCES)) \
	$(call proto_objects,$(wildcard harness/*/*.proto))

$(BUILD)/bin/flametest: $(BUILD)/obj/harness/cli/main.o $(HARNESS_ARCHIVES)
	@mkdir -p $(@D)
	$(call say,LD,$@) $(LINK) $(HARNESS_LIBS)

$(BUILD)/share/flametest:
	@mkdir -p $@ $(BUILD)/lib/flametest $(BUILD)/workloads
	@ln -srfn expected $@/expected
	@ln -srfn workloads $@/workloads
	@ln -srfn harness/adapters $@/adapters
	@ln -srfn $(BUILD)/workloads $(BUILD)/lib/flametest/workloads
