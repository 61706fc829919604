# Tests, checks, benchmarks and training. docs/architecture.md lists the targets.
.PHONY: check check-layers check-ssh check-public check-processors check-sanitize check-types lint format po screens pictures fuzz bench train books openings journey

TEST_CFLAGS = -I$(srcdir)/tests -Wno-conversion $(call library,--cflags check vterm,)
TEST_LIBS = $(call library,--libs check vterm,-lcheck -lvterm) $(CURSES_LIBS)
$(BUILD)/obj/tests/%.o: EXTRA_CFLAGS = $(TEST_CFLAGS)
$(BUILD)/obj/tools/bench/%.o: EXTRA_CFLAGS = $(call library,--cflags vterm,)
SUPPORT := $(call objects,tests/support/*.c)
WITH_PROGRAMS = CC='$(CC)' SOURCE='$(abspath $(srcdir))' PATH='$(abspath $(BUILD))':"$$PATH"

# tests/ mirrors src/. The tests that need root, qemu or public data are programs of their own.
SUITES := $(filter-out tests/ssh/% tests/public/% tests/processors/%,$(call sources,tests/test_*.c tests/*/test_*.c))
$(BUILD)/check: $(call objects,$(SUITES) tests/app/walk.c tests/fuzz/targets.c) $(SUPPORT) $(LIBRARY)
	$(LINK) $(TEST_LIBS)

$(BUILD)/check-ssh: $(call objects,tests/ssh/*.c) $(SUPPORT) $(LIBRARY)
	$(LINK) $(TEST_LIBS)

# The program once more, with the tests' own game on its list.
WITH_NOUGHTS := $(BUILD)/$(PACKAGE)-with-noughts
$(BUILD)/obj/main-with-noughts.o: $(srcdir)/src/main.c $(STAMP)
	@mkdir -p $(@D)
	$(COMPILE) -I$(srcdir)/tests -DGAME_LIST='"noughts/games.def"'

$(BUILD)/obj/tests/noughts/%.o: EXTRA_CFLAGS =
$(WITH_NOUGHTS): $(BUILD)/obj/main-with-noughts.o $(call objects,tests/noughts/*.c) $(LIBRARY)
	$(LINK) $(CURSES_LIBS)

TEST_JOBS ?= 7
check: all check-layers $(BUILD)/check $(WITH_NOUGHTS)
	@$(WITH_PROGRAMS) TEST_JOBS=$(TEST_JOBS) $(BUILD)/check

screens: all $(BUILD)/check
	@$(WITH_PROGRAMS) TEST_JOBS=$(TEST_JOBS) WRITE_SCREENS=1 CK_RUN_SUITE=test_looks.c $(BUILD)/check

# SCREENS, SIZES and LOOKS narrow the choice. The README's pictures are taken again in any case.
README_PICTURES := game daily study
pictures: all
	bash $(srcdir)/tools/pictures.sh $(srcdir) $(BUILD) $(BUILD)/pictures
	SCREENS='$(README_PICTURES)' SIZES=80x24 LOOKS=kitty \
	    bash $(srcdir)/tools/pictures.sh $(srcdir) $(BUILD) $(BUILD)/pictures/readme
	for name in $(README_PICTURES); do convert $(BUILD)/pictures/readme/kitty-80x24/$$name.png -strip \
	    PNG8:$(srcdir)/docs/pictures/$$name.png || exit; done

check-layers: $(call objects,src/main.c $(LIBRARY_SOURCES))
	@sh $(srcdir)/tools/layers.sh $(srcdir) $^

# Release 1.0.0, out of the history, for new programs to play against. A tarball has none.
RELEASE := $(BUILD)/release
$(RELEASE)/build/$(PACKAGE):
	mkdir -p $(RELEASE)
	if git -C $(srcdir) archive 88a80bb >$(RELEASE).tar 2>/dev/null; then \
	    tar -xf $(RELEASE).tar -C $(RELEASE) && $(MAKE) -C $(RELEASE) BUILD=build CFLAGS=-O0; fi

check-ssh: all $(BUILD)/check-ssh $(RELEASE)/build/$(PACKAGE)
	+@$(WITH_PROGRAMS) MAKE='$(MAKE)' sh $(srcdir)/tests/ssh/run.sh $(BUILD) $(RELEASE)/build

$(BUILD)/check-public: $(call objects,tests/public/*.c) $(SUPPORT) $(LIBRARY)
	$(LINK) $(TEST_LIBS)

check-public: all $(BUILD)/check-public
	@$(WITH_PROGRAMS) PUBLIC='$(abspath $(PUBLIC))' $(BUILD)/check-public

$(BUILD)/check-processors: $(call objects,tests/processors/*.c) $(SUPPORT) $(LIBRARY)
	$(LINK) $(TEST_LIBS)

# 64-bit ARM, a 32-bit one that needs libatomic, a big-endian one, and an x86-64 without AVX2.
PROCESSORS ?= arm64 armel s390x no-avx2
check-processors: $(PROCESSORS:%=processor/%)
processor/%: all $(BUILD)/check-processors FORCE
	+@$(WITH_PROGRAMS) MAKE='$(MAKE)' sh $(srcdir)/tests/processors/run.sh $(BUILD) $*

SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
check-sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)' check

ifneq ($(findstring -fsanitize=address,$(CFLAGS)),)
$(BUILD)/$(PACKAGE) $(WITH_NOUGHTS): $(call objects,tests/leak_check.c)
endif

check-types:
	$(MAKE) BUILD=$(BUILD)/types CFLAGS='-O2 -Werror' all $(addprefix $(BUILD)/types/,train book balanced journey match bench $(PACKAGE)-with-noughts)

C_FILES = $(shell find $(addprefix $(srcdir)/,src include tests tools) -name '*.[ch]')
format:
	clang-format -i $(C_FILES)

TIDY_TARGETS := $(addprefix tidy/,$(call sources,src/*.c $(LIBRARY_SOURCES) tests/*.c tests/*/*.c tools/*/*.c))
# Between them these hold every line of the kernel.
TIDY_KERNELS := $(filter standard_avx512 directional_avx2 standard_portable,$(KERNELS))
lint: $(TIDY_TARGETS) $(TIDY_KERNELS:%=tidy-kernel/%)
	clang-format --dry-run --Werror $(C_FILES)
	mandoc -T lint $(srcdir)/man/*.6 $(srcdir)/man/*/*.6
	for file in $(TRANSLATIONS); do \
	    msgfmt --check -o /dev/null $$file && $(EXTRACT) -o - | msgcmp $$file - || exit; done

# The analyser's own limit on the paths through one function is 225000, which takes many times as long.
TIDY_NODES ?= 20000
TIDY_FLAGS = -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_NODES)
tidy/%: FORCE
	@clang-tidy --quiet $(srcdir)/$* -- $(REQUIRED) $(CURSES_CFLAGS) $(TEST_CFLAGS) $(TIDY_FLAGS)

tidy-kernel/%: FORCE
	@clang-tidy --quiet $(srcdir)/src/logica/engine/kernel/kernel.c -- $(REQUIRED) $(call kernel_flags,$*) $(TIDY_FLAGS)

EXTRACT = xgettext --from-code=UTF-8 --keyword=_ --keyword=N_ --keyword=C_:1c,2 --keyword=NC_:1c,2 \
	--add-comments=TRANSLATORS --no-location $(sort $(shell find $(srcdir)/src $(srcdir)/include -name '*.[ch]'))
po:
	for file in $(TRANSLATIONS); do \
	    $(EXTRACT) -o - | msgmerge --no-location --backup=none --update $$file - || exit; done

$(BUILD)/fuzzer: $(call objects,tests/fuzz/*.c) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $(CURSES_LIBS)

FUZZ_TARGETS ?= records positions board save scores ladder progress training settings gtp keys
FUZZ_SECONDS ?= 120
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer
	for target in $(FUZZ_TARGETS); do mkdir -p $(BUILD)/fuzz/corpus/$$target && \
	    FUZZ_TARGET=$$target $(BUILD)/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=2000 -timeout=10 \
	    -artifact_prefix=$(BUILD)/fuzz/$$target- $(BUILD)/fuzz/corpus/$$target $(srcdir)/tests/data || exit; done

$(BUILD)/match: $(call objects,tools/bench/match.c) $(LIBRARY)
	$(LINK)

$(BUILD)/bench: $(call objects,tools/bench/bench*.c tests/support/terminal.c) $(LIBRARY)
	$(LINK) $(call library,--libs vterm,-lvterm)

# BENCH names parts to run: screen, scores, history, engine, plus, grades, records, tables, kiosk, ladder, study, review, base.
bench: all $(BUILD)/bench $(BUILD)/match
	@$(WITH_PROGRAMS) $(BUILD)/bench $(BENCH)

$(BUILD)/journey: $(call objects,tools/journey/*.c) $(LIBRARY)
	$(LINK)

journey: $(BUILD)/journey
	$(BUILD)/journey >$(BUILD)/journey.def
	cp $(BUILD)/journey.def $(srcdir)/src/plusminus/rules/

$(BUILD)/train: $(call objects,tools/train/*.c) $(LIBRARY)
	$(LINK)

train: train-standard train-directional
train-%: $(BUILD)/train
	@mkdir -p $(BUILD)/training
	$(BUILD)/train $* $(BUILD)/training
	cp $(BUILD)/training/$*.bin $(BUILD)/training/$*.net $(srcdir)/src/logica/engine/weights/

$(BUILD)/book: $(call objects,tools/book/*.c) $(LIBRARY)
	$(LINK)

books: book-standard book-directional
book-%: $(BUILD)/book
	$(BUILD)/book $* $(BUILD)/$*.book
	cp $(BUILD)/$*.book $(srcdir)/src/logica/engine/books/

$(BUILD)/balanced: $(call objects,tools/openings/*.c) $(LIBRARY)
	$(LINK)

openings: openings-standard openings-directional
openings-%: $(BUILD)/balanced
	$(BUILD)/balanced $* >$(BUILD)/balanced_$*.def
	cp $(BUILD)/balanced_$*.def $(srcdir)/src/logica/openings/
