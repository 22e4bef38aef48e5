# The entry points. Each part's rules are in mk/; `make help` lists the targets.
BUILD ?= build
VERSION := $(shell cat VERSION)
PYTHON ?= /usr/bin/python3
JOBS := $(shell nproc)
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(JOBS) --no-print-directory
endif

.PHONY: all run clean help
.DELETE_ON_ERROR:
.SECONDARY:

all: ## Build the commands and the workloads

include mk/compile.mk
include $(filter-out mk/compile.mk,$(sort $(wildcard mk/*.mk)))

run: all ## Run the suite into build/run [PROFILER=NAME|FILE] [ARGS='lifecycle --repeat 5']
	@$(BUILD)/bin/flametest run --out $(BUILD)/run $(if $(PROFILER),--profiler '$(PROFILER)') $(ARGS)

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.* ## /\1\t/p' Makefile mk/*.mk | sort | expand -t 18
