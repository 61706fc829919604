/* Checks the man pages against the programs that they describe. */
#include "support/support.h"

#include "cli/menu_program.h"
#include "cli/usage.h"

extern const Game logica_game, plusminus_game;

TEST_LOOP(every_option_is_in_the_help_the_manuals_and_the_completions, 3) {
    const Usage usages[] = {usage_of_program(&menu_program), usage_of_game(&logica_game),
                            usage_of_game(&plusminus_game)};
    const Usage *usage = &usages[_i];
    const char *name = usage->program->names[0];
    const char *help = run("%s --help", name).out;
    /* The translation is in man(7): its items are respelt as mdoc(7) has them. */
    const char *manuals[] = {run("cat \"$SOURCE/man/%s.6\"", name).out,
                             run("sed 's/\\\\-/-/g; s/\\\\fR,/ ,/g; s/\\\\fB-/Fl /g; s/^Fl/.It &/' "
                                 "\"$SOURCE/man/pt_BR/%s.6\"",
                                 name)
                                 .out};
    const char *scripts[] = {run("tabuleiro --completion=bash").out,
                             run("tabuleiro --completion=zsh").out,
                             run("tabuleiro --completion=fish").out};
    for (OptionTable table = TABLE_SETUP; table < TABLE_COUNT; table++) {
        for (const Option *option = usage->tables[table]; option->name != NULL; option++) {
            char entry[64];
            snprintf(entry, sizeof entry, ".It Fl -%s", option->name);
            if (option->letter != '\0') {
                snprintf(entry, sizeof entry, "%c , Fl -%s", option->letter, option->name);
            }
            ASSERT_HAS(manuals[0], entry);
            ASSERT_HAS(manuals[1], entry);
            ASSERT_HAS(help, option->name);
            for (size_t i = 0; i < COUNT_OF(scripts); i++) {
                ASSERT_HAS(scripts[i], option->name);
            }
        }
    }
}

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
