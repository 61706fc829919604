# Tests, checks, benchmarks and training. docs/architecture.md lists the targets.
.PHONY: check check-layers check-ssh simulate check-public check-processors check-avx512 check-sanitize check-types lint format po screens pictures fuzz bench train tune books popular ratings openings journey

TEST_CFLAGS = -I$(srcdir)/tests -I$(srcdir)/src $(SQLITE_CFLAGS) $(SERVER_CFLAGS) -Wno-conversion -Wno-error $(call library,--cflags check vterm zlib,)
TEST_LIBS = $(call library,--libs check vterm zlib,-lcheck -lvterm -lz) $(CURSES_LIBS) $(SQLITE_LIBS)
SECCOMP_LIBS = $(call library,--libs libseccomp,-lseccomp)
$(BUILD)/obj/tests/%.o: EXTRA_CFLAGS = $(TEST_CFLAGS)
$(BUILD)/obj/tools/bench/%.o: EXTRA_CFLAGS = $(call library,--cflags vterm,)
SUPPORT := $(call objects,tests/support/*.c)
WITH_PROGRAMS = CC='$(CC)' SOURCE='$(abspath $(srcdir))' PATH='$(abspath $(BUILD))':"$$PATH"

# tests/ mirrors src/. The tests that need root, qemu or public data are programs of their own.
SUITES := $(filter-out tests/ssh/% tests/public/% tests/processors/%,$(call sources,tests/test_*.c tests/*/test_*.c tests/*/*/test_*.c))
BROKER_SOURCES := $(addprefix src/server/,admission.c broker.c game_process.c sandbox.c)
$(BUILD)/check: $(call objects,$(SUITES) tests/app/walk.c tests/server/served.c tests/fuzz/targets.c $(REFEREE_SOURCES) $(BROKER_SOURCES)) $(SUPPORT) $(LIBRARY) | $(BUILD)/confinement-probe
	$(LINK) $(TEST_LIBS) $(SECCOMP_LIBS)

$(BUILD)/confinement-probe: $(call objects,tests/server/probe.c) $(LIBRARY)
	$(LINK)

$(BUILD)/check-ssh: $(call objects,tests/ssh/*.c tests/server/served.c) $(SUPPORT) $(LIBRARY)
	$(LINK) $(TEST_LIBS) $(SECCOMP_LIBS)

# The program once more, with the tests' own game on its list.
WITH_NOUGHTS := $(BUILD)/$(PACKAGE)-with-noughts
$(BUILD)/obj/%-with-noughts.o: $(srcdir)/src/%.c $(STAMP)
	@mkdir -p $(@D)
	$(COMPILE) -I$(srcdir)/tests $(SQLITE_CFLAGS) -DGAME_LIST='"noughts/games.def"'

$(BUILD)/obj/tests/noughts/%.o: EXTRA_CFLAGS =
$(WITH_NOUGHTS): $(BUILD)/obj/main-with-noughts.o $(call objects,tests/noughts/*.c) $(LIBRARY) | $(WITH_NOUGHTS)-referee
	$(LINK) $(CURSES_LIBS)

$(WITH_NOUGHTS)-referee: $(BUILD)/obj/referee/main-with-noughts.o $(call objects,tests/noughts/rules.c $(REFEREE_SOURCES)) $(LIBRARY)
	$(LINK) $(SQLITE_LIBS)

# Or `all` would build its objects in a second make, while this one builds them for the tests.
ifneq ($(filter check% screens simulate,$(MAKECMDGOALS)),)
all: $(REFEREE) $(SERVER)
endif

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
	    PNG24:$(srcdir)/docs/pictures/$$name.png || exit; done

check-layers:
	@sh $(srcdir)/tools/layers.sh $(srcdir)

check-ssh: all $(BUILD)/check-ssh
	+@$(WITH_PROGRAMS) MAKE='$(MAKE)' sh $(srcdir)/tests/ssh/run.sh $(BUILD)

# The simulation of `check`, for as long as it is asked to run, from another seed.
SIMULATE_SECONDS ?= 600
SIMULATE_SEED ?= 2
simulate: all $(BUILD)/check
	@$(WITH_PROGRAMS) SIMULATE_SECONDS=$(SIMULATE_SECONDS) SIMULATE_SEED=$(SIMULATE_SEED) \
	    CK_TIMEOUT_MULTIPLIER=1000 CK_RUN_SUITE=test_simulation.c $(BUILD)/check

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

# The engine's tests once more, with a processor that claims every instruction set and vector kernels
# that need none, so that AVX-512 is tested where it is missing.
EMULATED_KERNELS := $(patsubst %,$(BUILD)/obj/emulated/%.o,$(filter-out %portable,$(KERNELS)))
CLAIM_EVERYTHING := '-D__builtin_cpu_supports(feature)=1'
$(BUILD)/obj/emulated/engine.o: $(srcdir)/src/logica/engine/engine.c $(STAMP)
	@mkdir -p $(@D)
	$(COMPILE) $(CLAIM_EVERYTHING)

$(BUILD)/obj/emulated/test_engine.o: $(srcdir)/tests/logica/engine/test_engine.c $(STAMP)
	@mkdir -p $(@D)
	$(COMPILE) $(CLAIM_EVERYTHING) $(TEST_CFLAGS)

$(EMULATED_KERNELS): $(BUILD)/obj/emulated/%.o: $(srcdir)/src/logica/engine/kernel/kernel.c $(STAMP)
	@mkdir -p $(@D)
	$(COMPILE) $(filter -D%,$(call kernel_flags,$*)) -I$(srcdir)/tests/avx512 -O1 -g0 -Wno-psabi

$(BUILD)/check-avx512: $(addprefix $(BUILD)/obj/emulated/,engine.o test_engine.o) $(EMULATED_KERNELS) $(SUPPORT) $(LIBRARY)
	$(LINK) $(TEST_LIBS)

check-avx512: $(BUILD)/check-avx512
	@$(WITH_PROGRAMS) $(BUILD)/check-avx512

SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
# The tests start thousands of programs. ASan's defaults make each of them slower, and so does
# relocating the sanitizers' megabytes of tables.
SANITIZE_OPTIONS ?= quarantine_size_mb=8:thread_local_quarantine_size_kb=64:malloc_context_size=4
check-sanitize:
	ASAN_OPTIONS=$(SANITIZE_OPTIONS) $(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE) -fno-pie' \
	    LDFLAGS=-no-pie check

ifneq ($(findstring -fsanitize=address,$(CFLAGS)),)
$(BUILD)/$(PACKAGE) $(WITH_NOUGHTS): $(call objects,tests/leak_check.c)
endif

# With TYPES_BUILD=build, the tests can go on to use the same objects.
TYPES_BUILD ?= $(BUILD)/types
check-types:
	$(MAKE) BUILD=$(TYPES_BUILD) CFLAGS='-O2 -Werror' $(addprefix $(TYPES_BUILD)/,$(PACKAGE) $(PACKAGE)-referee $(PACKAGE)-server train book popular balanced journey match bench $(PACKAGE)-with-noughts)

C_FILES = $(shell find $(addprefix $(srcdir)/,src include tests tools) -name '*.[ch]')
format:
	clang-format -i $(C_FILES)

TIDY_TARGETS := $(addprefix tidy/,$(call sources,src/*.c src/referee/*.c src/server/*.c $(LIBRARY_SOURCES) tests/*.c tests/*/*.c tests/*/*/*.c tools/*/*.c))
# Between them these hold every line of the kernel.
TIDY_KERNELS := $(filter standard_avx512 directional_avx2 standard_portable,$(KERNELS))
lint: $(TIDY_TARGETS) $(TIDY_KERNELS:%=tidy-kernel/%)
	clang-format --dry-run --Werror $(C_FILES)
	mandoc -T lint $(srcdir)/man/*.6 $(srcdir)/man/*/*.6
	for file in $(TRANSLATIONS); do \
	    msgfmt --check -o /dev/null $$file && $(EXTRACT) -o - | msgcmp $$file - || exit; done

# The analyser's own limit on the paths through one function is 225000, which takes many times as long.
TIDY_NODES ?= 8000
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

$(BUILD)/fuzzer: $(call objects,tests/fuzz/*.c $(REFEREE_SOURCES)) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $(CURSES_LIBS) $(SQLITE_LIBS)

FUZZ_TARGETS ?= records pgn sgf json table wthor positions board save scores progress training repertoire settings results gtp nboard keys referee client
FUZZ_SECONDS ?= 120
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer
	for target in $(FUZZ_TARGETS); do mkdir -p $(BUILD)/fuzz/corpus/$$target && \
	    FUZZ_TARGET=$$target $(BUILD)/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=2000 -timeout=10 \
	    -artifact_prefix=$(BUILD)/fuzz/$$target- $(BUILD)/fuzz/corpus/$$target $(srcdir)/tests/data || exit; done

$(BUILD)/match: $(call objects,tools/bench/match.c tools/bench/ratings.c) $(LIBRARY)
	$(LINK)

$(BUILD)/bench: $(call objects,tools/bench/bench*.c tests/support/terminal.c tests/support/display.c) $(LIBRARY)
	$(LINK) $(call library,--libs vterm zlib,-lvterm -lz)

# BENCH names parts to run: screen, pictures, scores, history, engine, plus, grades, records, tables, crowd, kiosk, ladder, serve, study, review, base.
bench: all $(BUILD)/bench $(BUILD)/match
	@$(WITH_PROGRAMS) $(BUILD)/bench $(BENCH)

$(BUILD)/journey: $(call objects,tools/journey/*.c) $(LIBRARY)
	$(LINK)

journey: $(BUILD)/journey
	$(BUILD)/journey >$(BUILD)/journey.def
	cp $(BUILD)/journey.def $(srcdir)/src/plusminus/rules/

$(BUILD)/train: $(call objects,tools/train/*.c) $(LIBRARY)
	$(LINK)

# The fit is several times faster with the widest vectors that this processor has.
TRAIN_CFLAGS ?= -O3 -march=native -fopenmp-simd -ffinite-math-only -fno-signed-zeros -fno-trapping-math
$(BUILD)/obj/tools/train/fit_network.o: EXTRA_CFLAGS = $(TRAIN_CFLAGS)

TRAIN_PERCENT ?= 100
train: train-standard train-directional
train-%: $(BUILD)/train
	@mkdir -p $(BUILD)/training
	$(BUILD)/train weights $* $(BUILD)/training $(TRAIN_PERCENT)
	cp $(BUILD)/training/$*.net $(srcdir)/src/logica/engine/weights/

tune: tune-standard tune-directional
tune-%: $(BUILD)/train
	$(BUILD)/train tuning $* $(BUILD)
	cp $(BUILD)/$*.def $(srcdir)/src/logica/engine/weights/

$(BUILD)/book: $(call objects,tools/book/*.c) $(LIBRARY)
	$(LINK)

books: book-standard book-directional
book-%: $(BUILD)/book
	$(BUILD)/book $* $(BUILD)/$*.book
	cp $(BUILD)/$*.book $(srcdir)/src/logica/engine/books/

$(BUILD)/popular: $(call objects,tools/popular/*.c) $(LIBRARY)
	$(LINK)

# TOURNAMENT names a file of games.
popular: $(BUILD)/popular
	$(BUILD)/popular $(TOURNAMENT) >$(BUILD)/popular.def
	cp $(BUILD)/popular.def $(srcdir)/src/logica/engine/

ratings: $(BUILD)/match
	$(BUILD)/match 2000 1 levels
	$(BUILD)/match -1 2000 1 levels

$(BUILD)/balanced: $(call objects,tools/openings/*.c) $(LIBRARY)
	$(LINK)

openings: openings-standard openings-directional
openings-%: $(BUILD)/balanced
	$(BUILD)/balanced $* >$(BUILD)/balanced_$*.def
	cp $(BUILD)/balanced_$*.def $(srcdir)/src/logica/game/
