/* Checks the man pages, in both languages, against the programs that they describe. */
#include "support/support.h"

#include "cli/cli.h"
#include "cli/usage.h"

extern const Game logica_game, plusminus_game;

static const char *const programs[] = {"tabuleiro", "logica-chinesa", "mais-ou-menos"};
static const char *const pages[] = {"tabuleiro", "logica-chinesa", "mais-ou-menos",
                                    "logica-chinesa-tools", "tabuleiro-club"};
static const char *const folders[] = {"man", "man/pt_BR"};

/* The options that are described on a page other than their program's. */
static const char *const tool_options[] = {"replay", "export", "solve",   "analyse",
                                           "lines",  "nodes",  "explore", "gtp",
                                           "nboard", "perft",  NULL};
static const char *const club_options[] = {"kiosk",  "idle",  "visitors",   "rename",  "to",
                                           "remove", "prune", "ladder",     "results", "void",
                                           "serve",  "open",  "unconfined", "dry-run", NULL};

/* Keeps the start of each line that introduces an option, as "-t, --size" or "--fair". */
#define KEEP_ENTRIES "grep -oE '^(-., )?--[a-z-]+'"

/* A sed script that spells a page's options as they are typed. The English pages are in mdoc(7)
 * and the Portuguese ones in man(7). */
#define AS_TYPED "s/\\\\&//g; s/Fl /-/g; s/ , /, /g; s/\\\\-/-/g; s/\\\\f[BIR]//g"

static char *help_entries(const char *program) {
    return run("%s --help | sed 's/^ *//' | %s", program, KEEP_ENTRIES).out;
}

/* The options that a page describes, each of which heads an item of a list. */
static char *page_entries(const char *folder, const char *page) {
    return run("sed -n 's/^\\.It //p; /^\\.TP/{n;p;}' \"$SOURCE/%s/%s.6\" | sed '%s' | %s | sort",
               folder, page, AS_TYPED, KEEP_ENTRIES)
        .out;
}

/* Every long option that a page names anywhere, but in systemd's commands. Two dashes among moves
 * are a pass. */
static char *options_named_in(const char *folder, const char *page) {
    return run("sed '/^[a-z]*ctl /d; %s' \"$SOURCE/%s/%s.6\" | grep -oE "
               "'(^|[^a-z0-9-])--[a-z][a-z-]*' | "
               "sed 's/^[^-]//' | sort -u",
               AS_TYPED, folder, page)
        .out;
}

/* The lines that are in all three programs' help_entries(), each after a newline. Every program
 * takes a seed, but it means something different to each, so it does not count as shared. */
static const char *shared_entries(void) {
    Text all = {0};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        text_add(&all, help_entries(programs[i]));
    }
    write_file("all", text_string(&all));
    text_free(&all);
    return run("echo; sort all | uniq -c | sed -n 's/^ *%zu //p' | grep -v seed",
               COUNT_OF(programs))
        .out;
}

static const char *page_for(const char *program, const char *entry, const char *shared) {
    const char *name = strstr(entry, "--") + strlen("--");
    char line[64];
    snprintf(line, sizeof line, "\n%s\n", entry);
    if (strstr(shared, line) != NULL) {
        return "tabuleiro";
    }
    if (strcmp(program, "logica-chinesa") == 0 && word_index(tool_options, name) >= 0) {
        return "logica-chinesa-tools";
    }
    if (strcmp(program, "tabuleiro") == 0 && word_index(club_options, name) >= 0) {
        return "tabuleiro-club";
    }
    return program;
}

/* The options in the programs' --help that belong on a page, sorted as page_entries() is. */
static char *entries_wanted_in(const char *page) {
    const char *shared = shared_entries();
    Text wanted = {0};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        char *rest = help_entries(programs[i]);
        for (const char *entry; (entry = next_field(&rest, '\n')) != NULL && entry[0] != '\0';) {
            if (strcmp(page_for(programs[i], entry, shared), page) == 0) {
                text_printf(&wanted, "%s\n", entry);
            }
        }
    }
    write_file("wanted", text_string(&wanted));
    text_free(&wanted);
    return run("sort -u wanted").out;
}

TEST_LOOP(a_page_describes_each_of_its_options_once_and_no_others, COUNT_OF(pages)) {
    const char *wanted = entries_wanted_in(pages[_i]);
    ASSERT_HAS(wanted, "--");
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *found = page_entries(folders[i], pages[_i]);
        ck_assert_msg(strcmp(found, wanted) == 0, "%s/%s.6 describes:\n%s\nbut should have:\n%s",
                      folders[i], pages[_i], found, wanted);
    }
}

/* Asks the parsers, since --help leaves out spellings such as --analyze. */
static bool option_exists(const char *option) {
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        if (strstr(run("%s --help %s", programs[i], option).err, "unknown option") == NULL) {
            return true;
        }
    }
    return false;
}

TEST_LOOP(a_page_names_the_same_real_options_in_both_languages, COUNT_OF(pages)) {
    char *rest = options_named_in(folders[0], pages[_i]);
    ASSERT_HAS(rest, "--");
    ck_assert_str_eq(options_named_in(folders[1], pages[_i]), rest);
    ck_assert(!option_exists("--no-such-option"));
    for (const char *option; (option = next_word(&rest)) != NULL;) {
        ck_assert_msg(option_exists(option), "%s.6 names %s", pages[_i], option);
    }
}

/* An example that shows its output is a line that starts with "$ ", and the line after it. */
TEST_LOOP(examples_print_what_the_pages_say, COUNT_OF(folders)) {
    char *rest = run("cat \"$SOURCE\"/%s/[a-z]*.6 | sed '%s; s/^ *//' | sed -n '/^\\$ /{p;n;p;}'",
                     folders[_i], AS_TYPED)
                     .out;
    ASSERT_HAS(rest, "$ ");
    for (const char *line; (line = next_field(&rest, '\n')) != NULL && line[0] != '\0';) {
        ck_assert_str_eq(trim(run("%s", line + strlen("$ ")).out), next_field(&rest, '\n'));
    }
}

TEST_LOOP(every_option_is_in_the_help_and_the_completions, 3) {
    const Usage usages[] = {usage_of_program(&menu_program), usage_of_game(&logica_game),
                            usage_of_game(&plusminus_game)};
    const Usage *usage = &usages[_i];
    const char *help = run("%s --help", usage->program->names[0]).out;
    const char *scripts[] = {run("tabuleiro --completion=bash").out,
                             run("tabuleiro --completion=zsh").out,
                             run("tabuleiro --completion=fish").out};
    for (CliOptionTable table = OPTIONS_SETUP; table < OPTIONS_COUNT; table++) {
        for (const Option *option = usage->tables[table]; option->name != NULL; option++) {
            ASSERT_HAS(help, option->name);
            for (size_t i = 0; i < COUNT_OF(scripts); i++) {
                ASSERT_HAS(scripts[i], option->name);
            }
        }
    }
}

/* Wordings such as "is White a person?" and "o Preto" read as words about race. */
TEST(no_text_takes_a_colour_for_a_person) {
    ck_assert_str_eq(
        run("cd \"$SOURCE\"; cat po/*.po man/*.6 man/*/*.6 README docs/*.md | tr '\\n' ' ' | "
            "grep -oiE '\\b(o|do|ao|pelo) (preto|branco)\\b|(black|white|side|%%s) (is )?a "
            "person|é uma pessoa\\?'")
            .out,
        "");
    const char *out = run("echo f5 resign | logica-chinesa --lang=pt_BR --white=human").out;
    ASSERT_HAS(out, "As pretas jogam f5");
    ASSERT_HAS(out, "Vez das brancas.");
    ASSERT_HAS(out, "Pretas (X) 4, Brancas (O) 1");
}
