# The example of a profiler that runs inside its target, once with each remedy. It takes no
# sanitizer, whose runtime cannot be preloaded into an ordinary program.
SIGPROF_REMEDIES := $(wildcard examples/sigprof/remedy-*.c)
SIGPROF_SOURCES := $(filter-out $(SIGPROF_REMEDIES),$(wildcard examples/sigprof/*.c))
SIGPROF_LIBRARIES := \
	$(SIGPROF_REMEDIES:examples/sigprof/remedy-%.c=$(BUILD)/lib/flametest/libsigprof-%.so)

.PHONY: sigprof
all: sigprof
sigprof: $(SIGPROF_LIBRARIES)

$(BUILD)/obj/examples/sigprof/%.o: examples/sigprof/%.c examples/sigprof/sigprof.h
	@mkdir -p $(@D)
	$(call say,CC,$<) $(CC) -D_GNU_SOURCE $(CPPFLAGS) $(filter-out $(SANITIZE),$(PROJECT_CFLAGS)) \
		$(CFLAGS) -fPIC -fvisibility=hidden -c -o $@ $<

# -z now: binding a symbol at its first call is more than a signal handler may do.
$(BUILD)/lib/flametest/libsigprof-%.so: $(BUILD)/obj/examples/sigprof/remedy-%.o \
		$(call objects,$(SIGPROF_SOURCES))
	@mkdir -p $(@D)
	$(call say,LD,$@) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-z,now -pthread -o $@ $^ \
		$(shell $(PKG_CONFIG) --libs libdw) -lgcc_s -ldl -lrt
