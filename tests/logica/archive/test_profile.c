/* A player's profile, and the list of the players that a name fits. */
#include "support/support.h"

#include "logica/archive/profile.h"
#include "logica/engine/book.h"
#include "logica/rules/notation.h"

static void add_games(Text *base, const char *black, const char *moves, int wins, int losses) {
    for (int i = 0; i < wins + losses; i++) {
        text_printf(base, "[Black \"%s\"]\n[White \"Rui\"]\n[Result \"%s\"]\n%s\n\n", black,
                    i < wins ? "1-0" : "0-1", moves);
    }
}

static const Archive *open_base(const Text *base) {
    write_file("base", base->data);
    const Archive *archive = archive_open("base", NULL);
    ck_assert(archive_index(archive, (IndexProgress){0}, NULL));
    return archive;
}

static const char *lines_of(const Profile *profile, LineKind kind) {
    Text text = {0};
    for (int32_t i = 0; i < profile->counts[kind]; i++) {
        const ProfileLine *line = &profile->lines[kind][i];
        for (int32_t ply = 0; ply < line->length; ply++) {
            text_add(&text, square_text(line->moves[ply].square).text);
        }
        text_printf(&text, " %d %d%%\n", line->results.games, results_percent(line->results));
    }
    return text_string(&text);
}

TEST(lines_join_mirror_images_and_transpositions) {
    Text base = {0};
    Profile profiles[2];
    add_games(&base, "Ana", "f5 d6 c3 d3 c4", 12, 0);
    add_games(&base, "Ana", "d3 c5 f6 f5 e6", 8, 2);
    add_games(&base, "Ana", "f5 d6 c4 d3 c3", 1, 0);
    add_games(&base, "Ana", "f5 f6 e6 f4", 1, 6);
    add_games(&base, "Bia", "f5 f4", 0, 9);
    const Archive *archive = open_base(&base);
    archive_profile(archive, &(GameFilter){.player = "ana", .as = AS_WHITE}, profiles);
    const Profile *black = &profiles[SIDE_BLACK];
    ck_assert(black->results.games == 30 && profiles[SIDE_WHITE].results.games == 0);
    ck_assert_str_eq(lines_of(black, MAIN_LINE), "f5d6c3d3c4 23 91%\nf5f6e6f4 7 14%\n");
    ck_assert_str_eq(lines_of(black, WEAK_LINE), "f5f6 7 14%\n");
    ck_assert_str_eq(lines_of(&profiles[SIDE_WHITE], MAIN_LINE), "");
}

TEST(a_departure_is_the_players_own_move_and_costs_what_the_book_says) {
    Text base = {0};
    Profile profiles[2];
    SearchResult book;
    static LogicaGame game;
    add_games(&base, "Ana", "f5 d6", 10, 10);
    add_games(&base, "Bia", "d3 e3", 3, 1);
    const Archive *archive = open_base(&base);
    archive_profile(archive, &(GameFilter){.player = "rui"}, profiles);
    ck_assert_str_eq(lines_of(&profiles[SIDE_WHITE], BOOK_DEPARTURE), "f5f4 4 25%\n");
    const ProfileLine *line = &profiles[SIDE_WHITE].lines[BOOK_DEPARTURE][0];
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_moves(&game, "f5");
    ck_assert(book_lookup(book_builtin(RULE_STANDARD), game.now.board, RULE_STANDARD, &book));
    ck_assert(line->games_before_move == 24 && move_equal(line->best, book.moves[0].move));
    ck_assert_int_eq(line->cost, score_discs(book.score) - score_discs(book.moves[2].score));
    archive_profile(archive, &(GameFilter){.player = "bia"}, profiles);
    ck_assert_str_eq(lines_of(&profiles[SIDE_BLACK], BOOK_DEPARTURE), "");
}

/* The games fill more than one block of the index. */
TEST(a_players_spellings_are_counted_together) {
    Text base = {0};
    KnownPlayer *players;
    Profile profiles[2];
    add_games(&base, "Ana Conceição", "f5 d6", 2, 0);
    add_games(&base, "Ana Lima", "f5 f6", 4100, 0);
    add_games(&base, "ANA CONCEICAO", "f5 d6", 0, 1);
    const Archive *archive = open_base(&base);
    ck_assert_uint_eq(archive_players(archive, &(GameFilter){.player = "ana"}, &players), 2);
    ck_assert(players[0].games == 4100 && players[1].games == 3);
    ck_assert_str_eq(players[1].name, "Ana Conceição");
    archive_profile(archive, &(GameFilter){.player = "conceicao"}, profiles);
    ck_assert_str_eq(lines_of(&profiles[SIDE_BLACK], MAIN_LINE), "f5d6 3 66%\n");
}
