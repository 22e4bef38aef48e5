# The flametest command, and the links that give the build folder the layout of an installation.
HARNESS_FOLDERS := $(filter-out %/tests/,$(sort $(dir $(wildcard harness/*/*.c harness/run/*/*.c))))
HARNESS_SOURCES := $(filter-out harness/cli/main.c,$(wildcard $(HARNESS_FOLDERS:%=%*.c)))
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

# What the unit test of harness/code reads. It needs no C library, so clang builds it for any machine.
CODE_FIXTURE := $(BUILD)/unit/harness/code/tests/program

unit-tests: $(addprefix $(CODE_FIXTURE).,x86_64 i386 aarch64)

$(CODE_FIXTURE).%: harness/code/tests/fixtures/program.c
	@mkdir -p $(@D)
	$(call say,CC,$@) clang --target=$*-linux-gnu -O2 -g -fPIC -fno-omit-frame-pointer \
		-mno-omit-leaf-frame-pointer -fasynchronous-unwind-tables -shared -nostdlib \
		-fuse-ld=lld -o $@ $<
