# The suite on other kernels, on arm64 and in a fresh Debian. `ci/setup machines` has the tools.
MACHINES := $(BUILD)/machines
FRESH_PARTS := harness package run check

# $(call boot,ARCHITECTURE,BUILD_FOLDER,DEFAULT_ARGS)
boot = rm -rf $(2)/vm-run && ci/machines/boot --arch '$(1)' --prefix $(2)/staged \
	--cache $(MACHINES) --out '$(or $(OUT),$(2)/vm-run)' --kernel '$(KERNEL)' \
	--packages '$(PACKAGES)' --files '$(GUEST_FILES)' --built '$(BUILT)' --accel '$(ACCEL)' \
	-- $(if $(PROFILER),--profiler '$(PROFILER)') $(or $(ARGS),$(3))

.PHONY: staged vm arm64 fresh $(FRESH_PARTS:%=fresh-%) lint-action

staged: all
	@packaging/install $(BUILD) $(BUILD)/staged

vm: staged ## Run the suite under QEMU [KERNEL=IMAGE|DEB|PACKAGE] [PROFILER=NAME] [ARGS=lifecycle]
	@$(call boot,,$(BUILD))

arm64: ## Cross-build, and run the lifecycle cases in an emulated arm64 machine [ARGS=unwinding]
	+@ci/machines/cross-make $(MACHINES) BUILD=$(BUILD)/arm64 staged
	@$(call boot,arm64,$(BUILD)/arm64,lifecycle)

fresh: ## Follow the manual in fresh Debian roots; or fresh-harness, -package, -run or -check alone [RELEASE=trixie]
	@set -e; for part in $(FRESH_PARTS); do $(MAKE) fresh-$$part; done

fresh-package: deb
$(FRESH_PARTS:%=fresh-%): fresh-%:
	@DEB=$(DEB) ci/machines/fresh-root $(MACHINES)/fresh $* $(ARGS)

lint-action: ## Check the GitHub action and the example workflow with actionlint
	@ci/github/lint
