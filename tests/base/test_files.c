/* Atomic replacement of files. */
#include "support/support.h"

#include "app/settings.h"
#include "base/files.h"

#include <sys/wait.h>

static void await_children(int count) {
    for (int status; count > 0; count--) {
        ck_assert(wait(&status) > 0 && status == 0);
    }
}

TEST(a_replacement_keeps_links_and_permissions_and_touches_nothing_else) {
    run("mkdir dir; cd dir; echo old >real; chmod 640 real; ln -s real link; echo mine >real.new");
    ck_assert(file_replace("dir/link", "new", 3, NULL) && file_replace("dir/fresh", "", 0, NULL));
    ck_assert_str_eq(read_file("dir/real"), "new");
    ck_assert_str_eq(read_file("dir/real.new"), "mine\n");
    ck_assert_str_eq(run("cd dir; stat -c '%%n %%a' fresh real; ls -AF").out,
                     "fresh 600\nreal 640\nfresh\nlink@\nreal\nreal.new\n");
}

TEST(a_link_to_a_file_that_is_still_to_be_made_stays_a_link) {
    run("mkdir dir other; ln -s ../other/real dir/link");
    ck_assert(file_replace("dir/link", "new", 3, NULL));
    ck_assert_str_eq(run("ls -AF dir; cat other/real").out, "link@\nnew");
}

TEST(a_read_only_file_is_refused) {
    run("mkdir dir; echo old >dir/file; chmod 777 dir; chmod 444 dir/file");
    if (fork() == 0) {
        enum { NOBODY = 65534 };
        Error error;
        _exit(chdir("dir") != 0 || (geteuid() == 0 && setuid(NOBODY) != 0) ||
              file_replace("file", "new", 3, &error) || strstr(error.text, "read-only") == NULL);
    }
    await_children(1);
    ck_assert_str_eq(read_file("dir/file"), "old\n");
}

TEST(a_temporary_file_that_another_writer_has_taken_is_not_committed) {
    Replacement replacement;
    write_file("file", "old");
    ck_assert(replacement_begin(&replacement, "file", 0, NULL));
    unlink(replacement.temporary.text);
    write_file(replacement.temporary.text, "half");
    ck_assert(!replacement_finish(&replacement, "new", 3, NULL));
    ck_assert_str_eq(read_file("file"), "old");
}

TEST(a_killed_writer_leaves_the_old_file_and_the_next_writer_cleans_up) {
    run("mkdir dir; echo old >dir/file");
    if (fork() == 0) {
        Replacement replacement;
        _exit(!replacement_begin(&replacement, "dir/file", 0, NULL) ||
              !write_all(replacement.fd, "half of a long text", 19));
    }
    await_children(1);
    ck_assert_str_eq(read_file("dir/file"), "old\n");
    ck_assert_int_eq(count_of(run("ls -A dir").out, "\n"), 2);
    ck_assert(file_replace("dir/file", "new", 3, NULL));
    ck_assert_str_eq(run("ls -A dir; cat dir/file").out, "file\nnew");
}

TEST(a_link_with_the_temporary_name_is_never_written_through) {
    Replacement replacement;
    write_file("other", "mine");
    ck_assert(replacement_begin(&replacement, "file", 0, NULL));
    replacement_abandon(&replacement);
    ck_assert_int_eq(link("other", replacement.temporary.text), 0);
    ck_assert(file_replace("file", "new", 3, NULL));
    ck_assert_int_eq(symlink("other", replacement.temporary.text), 0);
    ck_assert(!file_replace("file", "newer", 5, NULL));
    ck_assert_str_eq(read_file("other"), "mine");
}

TEST(a_second_writer_waits_and_then_gives_up) {
    Replacement replacement;
    ck_assert(replacement_begin(&replacement, "file", 0, NULL));
    if (fork() == 0) {
        _exit(replacement_begin(&replacement, "file", 20, NULL));
    }
    await_children(1);
    ck_assert(replacement_finish(&replacement, "first", 5, NULL));
    ck_assert_str_eq(read_file("file"), "first");
}

/* Each process toggles its own setting repeatedly, and must read back what it wrote. */
TEST(logins_that_change_settings_at_once_lose_none) {
    static const char *const switches[] = {"bell", "mouse", "animation"};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (fork() != 0) {
            continue;
        }
        const Option *option = option_find(settings_options, switches[i]);
        Settings settings;
        settings_init(&settings);
        settings_offer();
        for (int round = 0; round < 15; round++) {
            const bool wanted = round % 2 == 1;
            *(bool *)option_field(option, &settings) = wanted;
            if (!settings_store(option, &settings, NULL) || !settings_load(&settings, NULL) ||
                option_is_on(option, &settings) != wanted) {
                _exit(1);
            }
        }
        _exit(0);
    }
    await_children(COUNT_OF(switches));
    ck_assert_int_eq(count_of(run("grep -v '^#' .config/tabuleiro/settings").out, " = no"), 3);
}
