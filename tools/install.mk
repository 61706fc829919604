# Installing and packaging.
.PHONY: install uninstall dist distcheck deb

# `make install PREFIX=~/.local` reaches make with its tilde from some shells.
prefix ?= $(PREFIX)
home = $(patsubst ~/%,$(HOME)/%,$(1))
bindir ?= $(prefix)/bin
datarootdir ?= $(prefix)/share
mandir ?= $(datarootdir)/man
zshdir ?= $(datarootdir)/zsh/site-functions

BIN = $(DESTDIR)$(call home,$(bindir))
MAN = $(DESTDIR)$(call home,$(mandir))
BASH_DIR = $(DESTDIR)$(call home,$(datarootdir))/bash-completion/completions
FISH_DIR = $(DESTDIR)$(call home,$(datarootdir))/fish/vendor_completions.d
ZSH_DIR = $(DESTDIR)$(call home,$(zshdir))

# Each folder of man/ is a language. A page that is a link is installed as one.
MAN_FOLDERS := . $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard $(srcdir)/man/*/*.6)))))
MAN_PAGES := $(sort $(notdir $(wildcard $(srcdir)/man/*.6)))
NAMES := $(PACKAGE) $(ALIASES)

# The completions come from the program itself, so a cross build that cannot run it goes without.
install: all
	install -d '$(BIN)'
	install -m 755 $(BUILD)/$(PACKAGE) '$(BIN)'
	set -e; for program in $(REFEREE) $(SERVER); do \
	    if [ -f $$program ]; then install -m 755 $$program '$(BIN)'; fi; \
	done
	for name in $(ALIASES); do ln -sf $(PACKAGE) '$(BIN)'/$$name; done
	set -e; for folder in $(MAN_FOLDERS); do \
	    install -d '$(MAN)'/$$folder/man6; \
	    for page in $(MAN_PAGES); do \
	        from=$(srcdir)/man/$$folder/$$page to='$(MAN)'/$$folder/man6/$$page; \
	        if [ -h $$from ]; then ln -sf "$$(readlink $$from)" "$$to"; \
	        elif [ -f $$from ]; then install -m 644 $$from "$$to"; fi; \
	    done; \
	done
	if $(BUILD)/$(PACKAGE) --version >/dev/null; then set -e; umask 022; \
	    install -d '$(BASH_DIR)' '$(FISH_DIR)' '$(ZSH_DIR)'; \
	    $(BUILD)/$(PACKAGE) --completion=bash >'$(BASH_DIR)/$(PACKAGE)'; \
	    $(BUILD)/$(PACKAGE) --completion=fish >'$(FISH_DIR)/$(PACKAGE).fish'; \
	    $(BUILD)/$(PACKAGE) --completion=zsh >'$(ZSH_DIR)/_$(PACKAGE)'; \
	    for name in $(ALIASES); do \
	        ln -sf $(PACKAGE) '$(BASH_DIR)'/$$name; \
	        ln -sf $(PACKAGE).fish '$(FISH_DIR)'/$$name.fish; \
	    done; \
	fi

uninstall:
	for name in $(NAMES) $(PACKAGE)-referee $(PACKAGE)-server; do \
	    rm -f '$(BIN)'/$$name '$(BASH_DIR)'/$$name '$(FISH_DIR)'/$$name.fish '$(ZSH_DIR)'/_$$name; \
	done
	for page in $(MAN_PAGES); do rm -f $(MAN_FOLDERS:%='$(MAN)'/%/man6/$$page); done

DIST := $(PACKAGE)-$(VERSION)
DIST_FILES := CONTRIBUTING.md COPYING Makefile NEWS README README.md configure.ac .clang-format .clang-tidy \
	docs include man po src tests tools

# Nothing else about when, where or by whom a package is made goes into it.
dist deb: export SOURCE_DATE_EPOCH ?= $(shell date +%s)

dist:
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	cp -RP $(addprefix $(srcdir)/,$(DIST_FILES)) $(BUILD)/$(DIST)
	cd $(BUILD)/$(DIST) && autoconf && rm -rf autom4te.cache
	tar -C $(BUILD) -cf $(BUILD)/$(DIST).tar.gz -I 'gzip -9n' --format=ustar --sort=name \
	    --mtime=@$$SOURCE_DATE_EPOCH --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX,a-s $(DIST)
	rm -rf $(BUILD)/$(DIST)

# Builds the tarball in a separate folder, tests it, and runs what it installed with the source gone.
TRIAL := '$(abspath $(BUILD))/distcheck'
DISTCHECK_GOAL ?= check
distcheck: MAKEOVERRIDES =
distcheck: dist
	rm -rf $(TRIAL)
	mkdir -p $(TRIAL)/objects
	tar -xzf $(BUILD)/$(DIST).tar.gz -C $(TRIAL)
	cd $(TRIAL)/objects && ../$(DIST)/configure --prefix=$(TRIAL)/prefix
	$(MAKE) -C $(TRIAL)/objects BUILD=build $(DISTCHECK_GOAL) install
	$(MAKE) -C $(TRIAL)/objects BUILD=build install DESTDIR=$(TRIAL)/staged
	$(MAKE) -C $(TRIAL)/objects BUILD=build uninstall DESTDIR=$(TRIAL)/staged
	test -z "$$(find $(TRIAL)/staged ! -type d)"
	rm -rf $(TRIAL)/objects $(TRIAL)/$(DIST)
	echo f5 | LC_ALL=C $(TRIAL)/prefix/bin/logica-chinesa --level=8 | grep -q 'White plays'
	rm -rf $(TRIAL)
	@echo "$(BUILD)/$(DIST).tar.gz is ready"

# The program is stripped, so it is built without -g, which would put the folder in its build id.
DEB := $(BUILD)/deb
hardened = $(1)="$$(DEB_BUILD_MAINT_OPTIONS='hardening=+all reproducible=-fixfilepath,-fixdebugpath' \
	DEB_CFLAGS_MAINT_STRIP=-g DEB_CFLAGS_MAINT_APPEND=-ffile-prefix-map=$(srcdir)/= dpkg-buildflags --get $(1))"
deb:
	rm -rf $(DEB)/root
	$(MAKE) BUILD=$(DEB)/build $(foreach flags,CFLAGS CPPFLAGS LDFLAGS,$(call hardened,$(flags))) \
	    install DESTDIR=$(DEB)/root bindir=/usr/games datarootdir=/usr/share mandir=/usr/share/man \
	    zshdir=/usr/share/zsh/vendor-completions
	sh $(srcdir)/tools/deb.sh $(srcdir) $(DEB)/root $(VERSION) $(BUILD)
