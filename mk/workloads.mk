# The workload library and each case's default build. CFLAGS does not reach them: how a workload
# is compiled is part of its case.
# Other languages are built when they first run. NAME.PART.c is a further source of a case.
WORKLOAD_SOURCES := $(filter-out workloads/lib/% $(wildcard workloads/*/*.*.c), \
	$(wildcard workloads/*/*.c))
WORKLOAD_HEADERS := $(wildcard workloads/lib/*.h workloads/lib/flametest/*)
WORKLOAD_LIBRARY := $(BUILD)/lib/libflametest-workload.a

.PHONY: workloads
all: workloads
workloads: $(patsubst %.c,$(BUILD)/%,$(WORKLOAD_SOURCES))

$(BUILD)/obj/workloads/lib/%.o: workloads/lib/%.c $(WORKLOAD_HEADERS)
	@mkdir -p $(@D)
	$(call say,CC,$<) $(CC) $(PROJECT_CFLAGS) -O2 -g -fPIC -fno-omit-frame-pointer \
		-mno-omit-leaf-frame-pointer -D_GNU_SOURCE -c -o $@ $<

$(WORKLOAD_LIBRARY): $(call objects,$(wildcard workloads/lib/*.c))
	@mkdir -p $(@D) && rm -f $@
	$(call say,AR,$@) $(AR) rcs $@ $^

# The builder leaves a program alone whose inputs are the same, which make would take as stale.
.SECONDEXPANSION:
$(BUILD)/workloads/%: workloads/%.c $$(wildcard workloads/$$*.*.[cS]) \
		$$(wildcard $$(addprefix $$(dir workloads/$$*),*.h *.inc)) \
		workloads/build-workload workloads/build.mk workloads/lib/c/build.mk $(WORKLOAD_LIBRARY)
	$(call say,CASE,$*) rm -f $@ && CC='$(CC)' WERROR=$(WERROR) \
		FT_LIBRARY=$(WORKLOAD_LIBRARY) workloads/build-workload $< $@
