# Installing and packaging.
PREFIX ?= /usr/local
RELEASE := flametest-$(VERSION)
TARBALL := $(BUILD)/$(RELEASE).tar.gz
DEB = $(BUILD)/deb/flametest_$(VERSION)_$(shell dpkg --print-architecture).deb

# Not every shell expands the ~ of PREFIX=~/.local.
DESTINATION = $(DESTDIR)$(if $(filter /%,$(firstword $(PREFIX))),$(PREFIX), \
	$(error PREFIX must be an absolute path, not '$(PREFIX)'))

.PHONY: install uninstall dist deb

install: all ## Install the commands, the cases and the manual [PREFIX=/usr/local] [DESTDIR=DIR]
	$(call say,COPY,$(DESTINATION)) packaging/install $(BUILD) '$(DESTINATION)'

uninstall: ## Remove what was installed [PREFIX=/usr/local] [DESTDIR=DIR]
	$(call say,REMOVE,$(DESTINATION)) packaging/install --remove '$(DESTINATION)'

dist: ## Write the last commit as build/flametest-VERSION.tar.gz
	@mkdir -p $(BUILD)
	$(call say,TAR,$(TARBALL)) git archive --prefix=$(RELEASE)/ -o $(TARBALL) HEAD

deb: dist ## Build the Debian package of the last commit in build/deb, and check it with lintian
	@rm -rf $(BUILD)/deb && mkdir $(BUILD)/deb && tar -xf $(TARBALL) -C $(BUILD)/deb
	cd $(BUILD)/deb/$(RELEASE) && env -u MAKEFLAGS dpkg-buildpackage --build=binary --no-sign
	lintian --fail-on error,warning $(DEB)
