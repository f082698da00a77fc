# Installing and packaging; docs/install.md has the details.
#
#   make install    installs under $(DESTDIR)$(PREFIX)
#   make uninstall  removes what that installed
#   make dist       builds $(BUILD)/grundy-VERSION.tar.gz, which needs neither flex nor bison
#   make deb        builds $(BUILD)/grundy_VERSION_ARCHITECTURE.deb
#   make distcheck  builds, installs and runs both, and leaves $(BUILD)/distcheck/grundy

PREFIX ?= /usr/local
# Within the prefix.
LIBDIR ?= lib
MAINTAINER ?= grundy maintainers <maintainers@grundy.example>
VERSION := $(shell sed -n 's/^.define GRUNDY_VERSION "\(.*\)"$$/\1/p' runtime/include/grundy.h)
TARBALL = $(BUILD)/grundy-$(VERSION).tar.gz

# The date on all that is packed. Every file in the tarball has it, so it outlives the history.
SOURCE_DATE_EPOCH ?= $(shell { test -e .git && git log -1 --format=%ct; } 2>/dev/null \
	|| date -r Makefile +%s)

# These reach the scripts in the environment, so that no character in them needs quoting.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)
install: export LIBDIR := $(LIBDIR)
deb: export MAINTAINER := $(MAINTAINER)

.PHONY: install uninstall dist deb distcheck
install: $(BUILD)/grundy $(SHARED)
	@sh runtime/install/install.sh $(BUILD)/grundy $(VERSION)

uninstall:
	@sh runtime/install/uninstall.sh

dist: | $(AFTER_DEPS)
	@MAKE='$(MAKE)' sh runtime/install/dist.sh $(TARBALL) $(SOURCE_DATE_EPOCH)

deb: $(BUILD)/grundy $(SHARED)
	@sh runtime/install/deb.sh $(BUILD)/grundy $(VERSION) $(SOURCE_DATE_EPOCH)

distcheck: dist
	@MAKE='$(MAKE)' sh runtime/install/distcheck.sh $(TARBALL) $(BUILD)/distcheck
