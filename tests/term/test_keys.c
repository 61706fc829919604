/* Decoding the terminal's bytes into keys, and the key bindings. */
#include "support/support.h"

#include "term/keys.h"

/* Decodes `bytes`, in which each `|` is a pause of `pause` milliseconds. Returns the keys as a
 * string, with E for Esc and # for any key that is not an ASCII character. */
static const char *keys_from(const char *bytes, Millis pause) {
    Decoder decoder = {0};
    Text keys = {0};
    Millis now = 10000;
    for (const char *at = bytes;; at++) {
        now += *at == '|' ? pause : *at == '\0' ? MINUTE : 0;
        const Key key = *at == '|' || *at == '\0' ? decoder_expire(&decoder, now)
                                                  : decoder_feed(&decoder, *at, now);
        text_add(&keys, key.after_escape ? "E" : "");
        if (key.code != 0) {
            text_char(&keys, (char)(key.code == CODE_ESCAPE ? 'E'
                                    : key.code > '~'        ? '#'
                                                            : key.code));
        }
        if (*at == '\0') {
            return text_string(&keys);
        }
    }
}

/* Decodes bytes that arrive `gap` milliseconds apart, and returns the number of keys other than
 * Esc. */
static int decode(const char *bytes, Millis gap, Key *last) {
    Decoder decoder = {0};
    int count = 0;
    for (Millis now = 10000; *bytes != '\0'; bytes++, now += gap) {
        const Key keys[] = {decoder_expire(&decoder, now), decoder_feed(&decoder, *bytes, now)};
        for (int i = 0; i < 2; i++) {
            if (keys[i].code != 0 && keys[i].code != CODE_ESCAPE && keys[i].code != CODE_REPLY) {
                count++;
                *last = keys[i];
            }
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

TEST_LOOP(an_unknown_sequence_gives_no_key_and_swallows_none, 2) {
    static const char *const cases[] = {"\033[?1;2cx",
                                        "\033[15~x",
                                        "\033[[Dx",
                                        "\033OSx",
                                        "\033[3$x",
                                        "\033[?1;2$yx",
                                        "\033]10;rgb:ee/ff/cc\ax",
                                        "\033[99;99;99;99;99;99;99;99;99;99;99;99;99fx",
                                        "\033[Ex"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Key key = {0};
        ck_assert_msg(decode(cases[i], _i * 600, &key) == 1 && key.code == 'x', "case %zu", i);
    }
}

TEST(a_lone_escape_is_a_key_within_a_quarter_second) {
    Decoder decoder = {0};
    decoder_feed(&decoder, '\033', 1000);
    ck_assert_int_le(decoder_deadline(&decoder), 1250);
    ck_assert_int_eq(decoder_expire(&decoder, 1250).code, CODE_ESCAPE);
    ck_assert_str_eq(keys_from("\033|x", 100), "Ex");
    ck_assert_str_eq(keys_from("\033|x", 1000), "Ex");
    ck_assert_str_eq(keys_from("\033|P|x", 1000), "EPx");
    ck_assert_str_eq(keys_from("\033|]|wx", 1000), "Ewx");
    ck_assert_str_eq(keys_from("\033\033[0n", 0), "E#");
}

TEST(the_tail_of_a_sequence_is_never_letters_wherever_it_is_split) {
    static const char *const sequences[] = {
        "\033[D", "\033Ow",  "\033[5~",    "\033[1;5C",        "\033[<0;5;7M",           "\033[15~",
        "\033[c", "\033[[A", "\033[?1;2c", "\033P1$r0m\033\\", "\033]11;rgb:ee/ff/cc\a", "\033[0n"};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        const char *whole = keys_from(sequences[i], 0);
        for (int split = 1; sequences[i][split] != '\0'; split++) {
            char bytes[64];
            snprintf(bytes, sizeof bytes, "%.*s|%s", split, sequences[i], sequences[i] + split);
            ck_assert_str_eq(keys_from(bytes, 100), whole);
            ck_assert_str_eq(keys_from(bytes, 2000) + (split == 1), whole);
        }
    }
}

TEST(a_key_with_alt_does_nothing_and_the_next_key_works) {
    static const char *const chords[] = {"\033\r",    "\033\177",  "\033ç",
                                         "\033[1;3A", "\033[5;3~", "\033\033[A",
                                         "\033[1;7C", "\033O3A",   "\033\022"};
    char bytes[64];
    for (size_t i = 0; i < COUNT_OF(chords); i++) {
        snprintf(bytes, sizeof bytes, "%sx", chords[i]);
        ck_assert_str_eq(keys_from(bytes, 0), "x");
    }
    for (int key = ' '; key <= '~'; key++) {
        if (key != '|' && key != 'O') { /* Esc O x is a key of the keypad */
            snprintf(bytes, sizeof bytes, "\033%c|x|2| ", key);
            ck_assert_str_eq(keys_from(bytes, 300), "x2 ");
            snprintf(bytes, sizeof bytes, "\033%c|2|6", key);
            ck_assert_str_eq(keys_from(bytes, 300), "26");
        }
    }
}

TEST(three_sets_of_direction_keys_agree) {
    static const uint32_t keys[][4] = {
        {'e', 'E', '8', CODE_UP},   {'f', 'F', '6', CODE_RIGHT},   {'d', 'C', '2', CODE_DOWN},
        {'s', 'S', '4', CODE_LEFT}, {'r', 'R', '9', CODE_PAGE_UP}, {'v', 'V', '3', CODE_PAGE_DOWN},
        {'x', 'X', '1', CODE_END},  {'w', 'W', '7', CODE_HOME}};
    Keymap keymap;
    keymap_init(&keymap, KEYS_STANDARD);
    for (int i = 0; i < 32; i++) {
        const KeyMeaning meaning = keymap_lookup(&keymap, keys[i / 4][i % 4]);
        ck_assert_int_eq(meaning.action, ACTION_UP + i / 4);
        ck_assert_int_eq(meaning.hand, i % 4 < 2 ? HAND_LETTERS : HAND_ARROWS);
    }
}

TEST_LOOP(no_key_set_binds_a_key_twice, 3) {
    Keymap keymap;
    keymap_init(&keymap, _i);
    for (Action action = ACTION_UP; action < ACTION_CONFIRM; action++) {
        ck_assert(keymap.keys[action][0] != 0 && keymap_check(&keymap, action, NULL));
    }
}
