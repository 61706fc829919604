# Works on a fresh clone; ./configure is optional and only writes config.mk.
-include config.mk

PACKAGE := tabuleiro
srcdir ?= .
VERSION := $(shell sed -n 's,^AC_INIT.*\[\([0-9.]*\)\].*,\1,p' $(srcdir)/configure.ac)
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
AWK ?= awk

# A recipe asks for a library's flags only when it runs, which may be after `make deps`.
library = $$($(PKG_CONFIG) $(1) 2>/dev/null || echo $(2))
CURSES_CFLAGS ?= $(call library,--cflags-only-I ncursesw,)
CURSES_LIBS ?= $$($(PKG_CONFIG) --libs ncursesw 2>/dev/null || ncursesw6-config --libs 2>/dev/null || echo -lncursesw)
SQLITE_CFLAGS ?= $(call library,--cflags sqlite3,)
SQLITE_LIBS ?= $(call library,--libs sqlite3,-lsqlite3)
SERVER_CFLAGS ?= $(call library,--cflags libssh $(if $(LINUX),libseccomp),)
SERVER_LIBS ?= $(call library,--libs libssh $(if $(LINUX),libseccomp),-lssh $(if $(LINUX),-lseccomp))
SYSTEM_LIBS ?= $$(sh $(srcdir)/tools/libs.sh $(CC) $(LDFLAGS))

# Required flags stay outside CFLAGS, which belongs to whoever builds.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -m)
LINUX := $(findstring linux,$(MACHINE))
# The BSDs and macOS show everything until a standard is named, and then hide SIGWINCH and the like.
BSD_LIKE := $(strip $(foreach system,bsd dragonfly darwin,$(findstring $(system),$(MACHINE))))
FEATURES := $(if $(BSD_LIKE),,-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64)
# Without errno, sqrtf() is one instruction, and the games need not load libm.
REQUIRED := -std=c11 -pthread -fno-math-errno $(FEATURES) \
	-I$(srcdir)/include -DVERSION='"$(VERSION)"' -DDATA_DIR='"$(srcdir)/src/logica/engine"'
KERNELS := standard_portable directional_portable
ifneq ($(filter x86_64% amd64%,$(MACHINE)),)
KERNELS += standard_avx2 directional_avx2 standard_avx512 directional_avx512
REQUIRED += -DWITH_AVX
endif
kernel_flags = -DKERNEL_NAME=kernel_$(1) \
	-DKERNEL_DIRECTIONAL=$(if $(findstring standard,$(1)),0,1) \
	$(if $(findstring avx,$(1)),-DKERNEL_AVX2 -mavx2 -mbmi -mbmi2 -mpopcnt) \
	$(if $(findstring avx512,$(1)),-DKERNEL_AVX512 $(addprefix -mavx512,f vl bw dq cd vbmi2 vpopcntdq))

# `$(call brief,WHAT)COMMAND` prints one short line for a file: the command with V=1, nothing with -s.
ifeq ($(V),1)
brief =
else ifneq ($(findstring s,$(firstword -$(MAKEFLAGS))),)
brief = @
else
brief = @printf '  %-4s %s\n' $(1) '$(patsubst $(BUILD)/obj/%,%,$@)';
endif

COMPILE = $(call brief,CC)$(CC) $(REQUIRED) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(call brief,LINK)$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(SYSTEM_LIBS) -lm
sources = $(patsubst $(srcdir)/%,%,$(sort $(wildcard $(addprefix $(srcdir)/,$(1)))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(call sources,$(1)))

TRANSLATIONS := $(sort $(wildcard $(srcdir)/po/*.po))
REFEREE_SOURCES := $(filter-out src/referee/main.c,$(call sources,src/referee/*.c))
LIBRARY_SOURCES := $(filter-out src/referee/% src/server/%,$(call sources,src/*/*.c src/*/*/*.c))
REFEREE := $(BUILD)/$(PACKAGE)-referee
SERVER := $(BUILD)/$(PACKAGE)-server
LIBRARY := $(BUILD)/lib$(PACKAGE).a
# The installed names are those in the descriptors of the games on the list.
GAMES := $(shell sed -n 's/^GAME(\(.*\))$$/\1/p' $(srcdir)/src/games.def)
READ_NAMES := s/.*\.names = NAMES(\([^)]*\)).*/\1/p
ALIASES := $(shell sed -n '$(READ_NAMES)' $(GAMES:%=$(srcdir)/src/%/descriptor.c) | tr -d '",')
PROGRAMS := $(addprefix $(BUILD)/,$(PACKAGE) $(ALIASES))

.PHONY: all referee server run deps clean distclean FORCE
.DELETE_ON_ERROR:

# The games need only ncursesw, so they are built even if the other programs' libraries are missing.
# `$(call links,HEADERS,CALL,CFLAGS,LIBS)` is a command that tells whether a library is there.
links = (printf '\043include <%s>\n' $(1); echo 'int main(void) { return $(2); }') | \
	$(CC) $(CPPFLAGS) $(3) $(LDFLAGS) -x c -o $(BUILD)/has-library - $(4) 2>/dev/null
HAS_SQLITE = $(call links,sqlite3.h,sqlite3_sleep(0),$(SQLITE_CFLAGS),$(SQLITE_LIBS))
HAS_LIBSSH = $(call links,libssh/server.h $(if $(LINUX),seccomp.h linux/landlock.h),ssh_init(),$(SERVER_CFLAGS),$(SERVER_LIBS))
all: $(PROGRAMS)
	+@if [ -f $(REFEREE) ] || $(HAS_SQLITE); then $(MAKE) --no-print-directory referee; else \
	    echo 'SQLite is missing, so this build cannot host a table or a club: "make deps" installs it.'; fi
	+@if [ -f $(SERVER) ] || $(HAS_LIBSSH); then $(MAKE) --no-print-directory server; else \
	    echo 'libssh$(if $(LINUX), or libseccomp) is missing, so this build cannot --serve: "make deps" installs it.'; fi

referee: $(REFEREE)
	@:

server: $(SERVER)
	@:

run: all
	@$(BUILD)/$(PACKAGE)

# Only the tests need Check, libvterm and zlib.
deps:
	@sh $(srcdir)/tools/deps.sh $(if $(filter-out deps all run install,$(MAKECMDGOALS)),check,$(if $(filter-out deps,$(MAKECMDGOALS)),build,check))

# Everything depends on this stamp, so changed flags rebuild it all.
STAMP := $(BUILD)/flags
$(STAMP): FORCE | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	@echo '$(subst ',,$(CC) $(REQUIRED) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(TRANSLATIONS))' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/obj/%.o: $(srcdir)/%.c $(STAMP)
	@mkdir -p $(@D)
	$(COMPILE) $(EXTRA_CFLAGS)

$(BUILD)/obj/src/referee/%.o: EXTRA_CFLAGS = -I$(srcdir)/src $(SQLITE_CFLAGS)
$(BUILD)/obj/src/server/%.o: EXTRA_CFLAGS = $(SERVER_CFLAGS)
$(BUILD)/obj/src/term/%.o: EXTRA_CFLAGS = $(CURSES_CFLAGS)
$(BUILD)/obj/src/logica/engine/builtin.o: $(wildcard $(srcdir)/src/logica/engine/weights/*.net)
$(BUILD)/obj/src/logica/engine/book.o: $(wildcard $(srcdir)/src/logica/engine/books/*)

KERNEL_OBJECTS := $(KERNELS:%=$(BUILD)/obj/kernel_%.o)
$(KERNEL_OBJECTS): $(BUILD)/obj/kernel_%.o: $(srcdir)/src/logica/engine/kernel/kernel.c $(STAMP)
	@mkdir -p $(@D)
	$(COMPILE) $(call kernel_flags,$*)

$(BUILD)/catalog.c: $(srcdir)/tools/po2c.awk $(TRANSLATIONS) $(STAMP)
	$(call brief,GEN)$(AWK) -f $< $(TRANSLATIONS) </dev/null >$@

$(BUILD)/obj/catalog.o: $(BUILD)/catalog.c
	@mkdir -p $(@D)
	$(COMPILE)

$(LIBRARY): $(call objects,$(LIBRARY_SOURCES)) $(KERNEL_OBJECTS) $(BUILD)/obj/catalog.o
	@rm -f $@
	$(call brief,AR)$(AR) qcs $@ $^

$(BUILD)/$(PACKAGE): $(call objects,src/main.c) $(LIBRARY)
	$(LINK) $(CURSES_LIBS) $(LDLIBS)

$(REFEREE): $(call objects,src/referee/*.c) $(LIBRARY)
	$(LINK) $(SQLITE_LIBS) $(LDLIBS)

$(SERVER): $(call objects,src/server/*.c) $(LIBRARY)
	$(LINK) $(SERVER_LIBS) $(LDLIBS)

$(addprefix $(BUILD)/,$(ALIASES)): | $(BUILD)/$(PACKAGE)
	$(call brief,LN)ln -sf $(PACKAGE) $@

clean:
	rm -rf $(BUILD)

distclean: clean
	rm -rf config.mk config.log config.status autom4te.cache

include $(srcdir)/tools/install.mk $(srcdir)/tools/develop.mk
-include $(wildcard $(BUILD)/obj/*.d $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
