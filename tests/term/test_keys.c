#include "support/support.h"

#include "term/decoder.h"
#include "term/keymap.h"

/* Feeds the bytes `gap` milliseconds apart, and returns how many keys came. */
static int decode(const char *bytes, Millis gap, Key *last) {
    Decoder decoder = {0};
    int count = 0;
    for (Millis now = 10000; *bytes != '\0'; bytes++, now += gap) {
        const Key keys[] = {decoder_expire(&decoder, now), decoder_feed(&decoder, *bytes, now)};
        for (int i = 0; i < 2; i++) {
            count += keys[i].code != 0;
            *last = keys[i].code != 0 ? keys[i] : *last;
        }
    }
    return count;
}

TEST_LOOP(a_sequence_is_one_key_however_it_is_split, 2) {
    static const struct {
        const char *bytes;
        uint32_t code;
    } cases[] = {{"\033[A", CODE_UP},
                 {"\033OD", CODE_LEFT},
                 {"\033[1;5C", CODE_RIGHT},
                 {"\033[H", CODE_HOME},
                 {"\033[1~", CODE_HOME},
                 {"\033[7~", CODE_HOME},
                 {"\033OF", CODE_END},
                 {"\033[4~", CODE_END},
                 {"\033[5~", CODE_PAGE_UP},
                 {"\033[6~", CODE_PAGE_DOWN},
                 {"\033Ow", '7'},
                 {"\033Or", '2'},
                 {"\033OM", CODE_ENTER},
                 {"\r\n", CODE_ENTER},
                 {"\b", CODE_BACKSPACE},
                 {"ç", 0xe7},
                 {"\033[<0;5;7M\033[<0;5;7m", CODE_CLICK},
                 {"\033[M %'", CODE_CLICK},
                 {"\033[200~wers\033[A\033[201~", CODE_PASTE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Key key = {0};
        ck_assert_msg(decode(cases[i].bytes, _i * 600, &key) == 1 && key.code == cases[i].code,
                      "case %zu", i);
        ck_assert(key.code != CODE_CLICK || (key.x == 4 && key.y == 6));
    }
}

TEST_LOOP(an_unknown_sequence_is_no_key_and_eats_none, 2) {
    static const char *const cases[] = {"\033[?1;2cx",
                                        "\033[15~x",
                                        "\033[[Dx",
                                        "\033OSx",
                                        "\033[3$x",
                                        "\033[?1;2$yx",
                                        "\033]11;rgb:ee/ff/cc\ax",
                                        "\033P1$r0m\033\\x",
                                        "\033[99;99;99;99;99;99;99;99;99;99;99;99;99fx",
                                        "\033[Ex"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Key key = {0};
        ck_assert_msg(decode(cases[i], _i * 600, &key) == 1 && key.code == 'x', "case %zu", i);
    }
}

TEST(a_lone_escape_is_a_key_but_its_late_tail_is_never_a_letter) {
    Key key = {0};
    ck_assert(decode("\033x", 1000, &key) == 2 && key.code == 'x' && !key.after_escape);
    ck_assert(decode("\033x", 100, &key) == 1 && key.after_escape && !key.with_escape);
    ck_assert(decode("\033[D", 2000, &key) == 2 && key.code == CODE_LEFT);
}

TEST(three_sets_of_direction_keys_agree) {
    static const uint32_t keys[][4] = {
        {'e', 'E', '8', CODE_UP},   {'f', 'F', '6', CODE_RIGHT},   {'d', 'C', '2', CODE_DOWN},
        {'s', 'S', '4', CODE_LEFT}, {'r', 'R', '9', CODE_PAGE_UP}, {'v', 'V', '3', CODE_PAGE_DOWN},
        {'x', 'X', '1', CODE_END},  {'w', 'W', '7', CODE_HOME}};
    Keymap keymap;
    keymap_init(&keymap, KEYS_STANDARD);
    for (int i = 0; i < 32; i++) {
        const Meaning meaning = keymap_lookup(&keymap, keys[i / 4][i % 4]);
        ck_assert_int_eq(meaning.action, ACTION_UP + i / 4);
        ck_assert_int_eq(meaning.hand, i % 4 < 2 ? HAND_LETTERS : HAND_ARROWS);
    }
}

TEST_LOOP(no_key_set_binds_a_key_twice, 3) {
    Keymap keymap;
    keymap_init(&keymap, _i);
    for (Action action = ACTION_UP; action < ACTION_ACT; action++) {
        ck_assert(keymap.keys[action][0] != 0 && keymap_check(&keymap, action, NULL));
    }
}
