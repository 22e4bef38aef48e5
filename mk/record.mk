# flametest-record, the reference profiler. Without clang or libbpf it is left out.
CLANG ?= clang
RECORD_SOURCES := $(filter-out %.bpf.c bpf/main.c bpf/tests/% bpf/fuzz/%, \
	$(wildcard bpf/*.c bpf/*/*.c))
RECORD_LIBS = $(shell $(PKG_CONFIG) --libs libbpf) $(LIB_LIBS)
RECORD_ARCHIVES := $(BUILD)/obj/record.a $(BUILD)/obj/lib.a
RECORD_MISSING := $(strip $(if $(shell command -v $(CLANG)),,clang) \
	$(shell $(PKG_CONFIG) --exists 'libbpf >= 1.0' || echo libbpf-dev))
RECORD_MACHINE := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
BPF_ARCH := $(patsubst x86_64,x86,$(patsubst aarch64,arm64,$(RECORD_MACHINE)))
BPF_OBJECT := $(BUILD)/obj/bpf/sampler.bpf.o

.PHONY: record
all: record

ifeq ($(filter x86 arm64,$(BPF_ARCH)),)
record:
	@echo 'note: flametest-record is not built: it does not run on $(RECORD_MACHINE)'
else ifneq ($(RECORD_MISSING),)
record:
	@echo 'note: flametest-record is not built: it needs $(RECORD_MISSING)'
else
record: $(BUILD)/bin/flametest-record

RECORD_TESTS := $(patsubst %.c,$(BUILD)/unit/%,$(wildcard bpf/tests/*_test.c))
UNIT_TESTS += $(RECORD_TESTS)
unit-tests: $(RECORD_TESTS)

$(RECORD_TESTS): $(BUILD)/unit/%: $(BUILD)/obj/%.o $(RECORD_ARCHIVES)
	@mkdir -p $(@D)
	$(call say,LD,$@) $(LINK) $(RECORD_LIBS) -lcmocka
endif

# The kernel's <asm/...> headers are where the target's compiler keeps them.
$(BPF_OBJECT): bpf/sampler.bpf.c
	@mkdir -p $(@D)
	$(call say,BPF,$<) $(CLANG) -target bpf -O2 -g -fdebug-prefix-map=$(CURDIR)=. -Wall -Wextra \
		$(WERROR) -I. -D__TARGET_ARCH_$(BPF_ARCH) $(shell $(PKG_CONFIG) --cflags libbpf) \
		$(foreach triplet,$(shell $(CC) -print-multiarch), \
			-idirafter $(shell $(CC) -print-sysroot 2>/dev/null)/usr/include/$(triplet) \
			-idirafter /usr/$(triplet)/include) \
		-MMD -MP -c -o $@ $<

$(BUILD)/obj/bpf/sampling/bpf_program.o: $(BPF_OBJECT)
$(BUILD)/obj/bpf/sampling/bpf_program.o: private PROJECT_CFLAGS += -Wa,-I$(dir $(BPF_OBJECT))

$(BUILD)/obj/record.a: $(call objects,$(RECORD_SOURCES))

$(BUILD)/bin/flametest-record: $(BUILD)/obj/bpf/main.o $(RECORD_ARCHIVES)
	@mkdir -p $(@D)
	$(call say,LD,$@) $(LINK) $(RECORD_LIBS)
