# How the C of the two commands is compiled, and lib/, which both link.
ifeq ($(origin CC),default)
CC := gcc
endif
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
WERROR ?= -Werror

# Prints a short line for each step; V=1 prints the commands instead.
say = $(if $(V),,@printf '  %-6s %s\n' '$(1)' '$(2)';)

LIB_PACKAGES := glib-2.0 jansson libdw libelf libprotobuf-c zlib liblzma libzstd libdeflate
HARNESS_PACKAGES := $(LIB_PACKAGES) yaml-0.1 libevent_extra libevent_core capstone
LIB_LIBS = $(shell $(PKG_CONFIG) --libs $(LIB_PACKAGES)) -liberty -lm

PROJECT_CPPFLAGS := -I. -isystem $(BUILD)/gen -D_GNU_SOURCE -DFLAMETEST_VERSION='"$(VERSION)"' \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(HARNESS_PACKAGES)))
PROJECT_CFLAGS := -std=gnu11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	$(WERROR) $(SANITIZE)
COMPILE = $(CC) $(PROJECT_CPPFLAGS) $(CPPFLAGS) $(PROJECT_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(SANITIZE) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
proto_objects = $(patsubst %.proto,$(BUILD)/obj/%.pb-c.o,$(1))
PROTO_HEADERS := $(patsubst %.proto,$(BUILD)/gen/%.pb-c.h,$(wildcard lib/*.proto harness/*/*.proto))

$(BUILD)/obj/%.o: %.c VERSION | $(PROTO_HEADERS)
	@mkdir -p $(@D)
	$(call say,CC,$<) $(COMPILE)

$(BUILD)/gen/%.pb-c.c $(BUILD)/gen/%.pb-c.h: %.proto
	@mkdir -p $(BUILD)/gen
	$(call say,PROTO,$<) protoc-c --c_out=$(BUILD)/gen $<

$(BUILD)/obj/%.pb-c.o: $(BUILD)/gen/%.pb-c.c | $(PROTO_HEADERS)
	@mkdir -p $(@D)
	$(call say,CC,$<) $(COMPILE)

$(BUILD)/obj/%.a:
	@rm -f $@
	$(call say,AR,$@) $(AR) rcs $@ $^

$(BUILD)/obj/lib.a: $(call objects,$(wildcard lib/*.c lib/input/*.c lib/symbols/*.c)) \
	$(call proto_objects,$(wildcard lib/*.proto))

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
