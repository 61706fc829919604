/* The commands of a club's administrator, and the table that names and describes them. */
#include "cli/admin.h"

#include "app/ranking.h"
#include "base/unicode.h"
#include "table/table.h"
#include "term/output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct AdminCall {
    const App *app;
    const char *const *operands;
    bool is_dry_run;
};

/* The likeliest mistake is to run a command as the wrong user, which must not look like an empty
 * club. */
static bool has_club(const App *app, Error *error) {
    Path folder;
    return club_has_members(app->club) ||
           fail(error, _("there is no club in %s; run this as the user who hosts it"),
                club_kiosk_folder(app->club, NULL, &folder));
}

/* ---- Members ---- */

enum { LEAVING_TIMEOUT = 8 * SECOND, LEAVING_POLL = 50 };

static ExitStatus list_members(const AdminCall *call, Error *error) {
    Member *members;
    size_t count;
    const bool is_listed = club_list_members(call->app->club, &members, &count, error);
    for (size_t i = 0; is_listed && i < count; i++) {
        const char *presence = members[i].is_online ? "here" : "-";
        char timestamp[TIMESTAMP_SIZE];
        output_printf(
            "%s\t%s\t%s\t%s\n", members[i].code,
            timestamp_format(members[i].last_seen * NANOSECONDS_PER_MILLISECOND, timestamp),
            members[i].is_banned ? "banned" : presence, members[i].name);
    }
    free(members);
    return status_of(is_listed);
}

/* In a migrated kiosk, one member's name can be another's code. */
static bool choose_member(const Member *by_code, const Member *named, const char *who,
                          Member *found, Error *error) {
    if (by_code == NULL && named == NULL) {
        return fail(error, _("no member has the name or the code '%s'"), excerpt(who).text);
    }
    if (by_code != NULL && named != NULL && by_code != named) {
        return fail(error,
                    _("'%s' is the code of %s, and the name of the member whose code is %s; give "
                      "that name or that code"),
                    excerpt(who).text, by_code->name, named->code);
    }
    *found = by_code != NULL ? *by_code : *named;
    return true;
}

static bool find_member(const App *app, const char *who, Member *found, Error *error) {
    const Member *by_code = NULL;
    const Member *named = NULL;
    const int64_t key = visitor_name_key(who);
    char code[VISITOR_CODE_SIZE];
    Member *members;
    size_t count;
    const bool is_code = visitor_parse_code(who, code);
    const bool is_listed = club_list_members(app->club, &members, &count, error);
    for (size_t i = 0; is_listed && i < count; i++) {
        by_code = is_code && strcmp(members[i].code, code) == 0 ? &members[i] : by_code;
        named = visitor_name_key(members[i].name) == key ? &members[i] : named;
    }
    const bool is_found = is_listed && choose_member(by_code, named, who, found, error);
    free(members);
    return is_found;
}

/* While the member is logged in, the referee tells their programs to quit and refuses the request,
 * so it is repeated until they have. */
static bool ask_when_logged_out(const App *app, const Member *member, const char *request,
                                const char *argument, Rows *rows, Error *error) {
    const Millis deadline = clock_now() + LEAVING_TIMEOUT;
    bool was_here = false;
    while (
        !club_request(app->club, rows, error, "%s %" PRId64 " %s", request, member->id, argument)) {
        if (app->club->refusal != REFUSAL_MEMBER_IS_ONLINE) {
            return false;
        }
        if (clock_now() >= deadline) {
            return fail(error, _("%s is logged in, and their program does not leave"),
                        member->name);
        }
        was_here = true;
        clock_sleep(LEAVING_POLL);
    }
    if (was_here) {
        say(_("%s has been logged out.\n"), member->name);
    }
    return true;
}

static ExitStatus rename_member(const AdminCall *call, Error *error) {
    const App *app = call->app;
    char name[VISITOR_NAME_SIZE];
    Member member = {0};
    Rows rows = {0};
    Message namesake;
    const bool is_renamed = find_member(app, call->operands[0], &member, error) &&
                            visitor_clean_name(call->operands[1], name, error) &&
                            ask_when_logged_out(app, &member, "rename", name, &rows, error);
    if (is_renamed) {
        say(_("%s is now %s.\n"), member.name, name);
    } else if (app->club->refusal == REFUSAL_NAME_TAKEN && rows_next(&rows, &namesake)) {
        fail(error, _("another member is already called %s"), namesake.rest);
    }
    text_free(&rows.text);
    return status_of(is_renamed);
}

static ExitStatus set_ban(const AdminCall *call, bool is_banned, Error *error) {
    Member member = {0};
    if (!find_member(call->app, call->operands[0], &member, error) ||
        !club_ban(call->app->club, &member, is_banned, error)) {
        return STATUS_FAILED;
    }
    say(is_banned ? _("%s is banned. To keep them from joining under another name, replace the "
                      "invitation or turn signup off.\n")
                  : _("%s can log in again.\n"),
        member.name);
    return STATUS_OK;
}

static ExitStatus ban_member(const AdminCall *call, Error *error) {
    return set_ban(call, true, error);
}

static ExitStatus unban_member(const AdminCall *call, Error *error) {
    return set_ban(call, false, error);
}

static ExitStatus replace_code(const AdminCall *call, Error *error) {
    Member member = {0};
    if (!find_member(call->app, call->operands[0], &member, error) ||
        !club_reset_code(call->app->club, &member, error)) {
        return STATUS_FAILED;
    }
    say(_("The new code of %s is %s. The old code and their SSH keys no longer work.\n"),
        member.name, member.code);
    return STATUS_OK;
}

/* Call it after the referee has removed the member, who could otherwise log in to half a folder. */
static bool erase_folder(const App *app, const Member *member, Error *error) {
    Path folder;
    if (!remove_folder(club_kiosk_folder(app->club, member->folder, &folder), error)) {
        return false;
    }
    say(_("Removed %s (%s).\n"), member->name, member->code);
    return true;
}

static ExitStatus remove_member(const AdminCall *call, Error *error) {
    Member member = {0};
    return status_of(find_member(call->app, call->operands[0], &member, error) &&
                     ask_when_logged_out(call->app, &member, "remove", "force", NULL, error) &&
                     erase_folder(call->app, &member, error));
}

/* Sets `*is_removed` unless the member has logged in meanwhile. */
static bool prune_member(const AdminCall *call, const Member *member, bool *is_removed,
                         Error *error) {
    Club *club = call->app->club;
    if (call->is_dry_run) {
        say(_("Would remove %s (%s), last here on %s.\n"), member->name, member->code,
            timestamp_text(member->last_seen * NANOSECONDS_PER_MILLISECOND).text);
    } else if (!club_request(club, NULL, error, "remove %" PRId64 " if-absent", member->id)) {
        return club->refusal == REFUSAL_MEMBER_IS_ONLINE;
    }
    *is_removed = true;
    return call->is_dry_run || erase_folder(call->app, member, error);
}

static bool parse_number(const AdminCall *call, const char *command, int32_t most, int32_t *number,
                         Error *error) {
    const Option option = {.kind = OPTION_NUMBER, .low = 1, .high = most};
    return option_set(&option, number, command, call->operands[0], error);
}

/* Banned members are skipped, because removing them would free their keys. */
static ExitStatus prune_members(const AdminCall *call, Error *error) {
    int32_t days;
    Member *members;
    size_t count;
    bool has_removed = false;
    if (!parse_number(call, "prune", MAX_PRUNE_DAYS, &days, error)) {
        return STATUS_USAGE;
    }
    const Millis too_old = clock_wall() - (Millis)days * DAY;
    bool is_done = club_list_members(call->app->club, &members, &count, error);
    for (size_t i = 0; is_done && i < count; i++) {
        if (members[i].last_seen < too_old && !members[i].is_online && !members[i].is_banned) {
            is_done = prune_member(call, &members[i], &has_removed, error);
        }
    }
    if (is_done && !has_removed) {
        say(call->is_dry_run ? _("Nobody would be removed.\n") : _("Nobody was removed.\n"));
    }
    free(members);
    return status_of(is_done);
}

/* ---- Results ---- */

static ExitStatus print_ladder(const AdminCall *call, Error *error) {
    Text text = {0};
    const bool is_read = rankings_write(call->app, INT32_MAX, &text, error);
    say("%s", is_read ? text_string(&text) : "");
    text_free(&text);
    return status_of(is_read);
}

static void print_result(int64_t number, Message *row, void *context) {
    static const char *const scores[] = {"1-0", "0-1", "1/2", "?"};
    char timestamp[TIMESTAMP_SIZE];
    const Millis ended = message_number(row, 0, MAX_MILLIS);
    const int32_t outcome = message_choice(row, score_outcome_names);
    (void)context;
    output_printf("%" PRId64 "\t%s\t%s\t%s\n", number,
                  timestamp_format(ended * NANOSECONDS_PER_MILLISECOND, timestamp), scores[outcome],
                  row->rest);
}

static ExitStatus list_results(const AdminCall *call, Error *error) {
    return status_of(club_request_pages(call->app->club, "results", "", print_result, NULL, error));
}

static ExitStatus void_result(const AdminCall *call, Error *error) {
    Club *club = call->app->club;
    int32_t number;
    Rows rows = {0};
    Message row;
    if (!parse_number(call, "void", INT32_MAX, &number, error)) {
        return STATUS_USAGE;
    }
    const bool is_void = club_request(club, &rows, error, "void %d", number);
    if (is_void && rows_next(&rows, &row)) {
        say(_("Result %d is void.\n"), number);
        print_result(message_number(&row, 1, INT64_MAX), &row, NULL);
    } else if (club->refusal == REFUSAL_UNKNOWN_RESULT) {
        fail(error, _("no result has the number %d; tabuleiro club results lists them"), number);
    }
    text_free(&rows.text);
    return status_of(is_void);
}

/* ---- The club as a whole ---- */

static ExitStatus print_invitation(const AdminCall *call, Error *error) {
    ClubSettings settings;
    const bool is_read = club_settings_load_with_invitation(call->app->club, &settings, error);
    if (is_read) {
        output_printf("%s\n", settings.invitation);
    }
    return status_of(is_read);
}

static ExitStatus replace_invitation(const AdminCall *call, Error *error) {
    ClubSettings settings = club_settings_defaults;
    const bool is_replaced = club_replace_invitation(call->app->club, &settings, error);
    if (is_replaced) {
        output_printf("%s\n", settings.invitation);
    }
    return status_of(is_replaced);
}

static void print_setting(const Option *option, const ClubSettings *settings) {
    enum { NAME_WIDTH = 24, VALUE_WIDTH = 6 };
    Text value = {0};
    option_format_value(option, settings, &value);
    say("%-*s %-*s %s\n", NAME_WIDTH, option->name, VALUE_WIDTH, value.data, _(option->help));
    text_free(&value);
}

static ExitStatus print_settings(const AdminCall *call, Error *error) {
    ClubSettings settings;
    const bool is_read = club_settings_load(call->app->club, &settings, error);
    for (const Option *option = club_settings_options; is_read && option->help != NULL; option++) {
        print_setting(option, &settings);
    }
    return status_of(is_read);
}

static ExitStatus change_setting(const AdminCall *call, Error *error) {
    const char *name = call->operands[0];
    const Option *option = option_find(club_settings_options, name);
    ClubSettings settings = club_settings_defaults;
    if (option == NULL || option->help == NULL) {
        fail(error, _("there is no setting '%s'; tabuleiro club settings lists them"),
             excerpt(name).text);
        return STATUS_USAGE;
    }
    if (!option_set(option, &settings, name, call->operands[1], error)) {
        return STATUS_USAGE;
    }
    if (!club_settings_store(call->app->club, &settings, name, error)) {
        return STATUS_FAILED;
    }
    print_setting(option, &settings);
    if (!has_club(call->app, NULL)) {
        print_error(
            _("this user has no club yet, so the setting is for the one that they may open"));
    }
    return STATUS_OK;
}

/* The request starts the referee, which first migrates an older release's files. */
static ExitStatus back_up(const AdminCall *call, Error *error) {
    Club *club = call->app->club;
    if (!club_request(club, NULL, error, "settings") ||
        !club_run_task(club, "backup", call->operands[0], error)) {
        return STATUS_FAILED;
    }
    say(_("The club is backed up in %s. Keep it private: it has the codes and the host key.\n"),
        call->operands[0]);
    return STATUS_OK;
}

/* A referee that cannot start, as when the database is damaged, is no obstacle. The restored club
 * may have slow games, which need a referee. */
static ExitStatus restore(const AdminCall *call, Error *error) {
    Club *club = call->app->club;
    const bool had_referee = club_expects_referee(club);
    Address referee;
    if (referee_of_account(club->folder.text, &referee) &&
        !club_request(club, NULL, error, "stop") && club->refusal == REFUSAL_IN_USE) {
        return STATUS_FAILED;
    }
    const bool is_restored = club_run_task(club, "restore", call->operands[0], error);
    if (is_restored || had_referee) {
        club_run_task(club, NULL, NULL, NULL);
    }
    if (is_restored) {
        say(_("The club is restored from %s.\n"), call->operands[0]);
    }
    return status_of(is_restored);
}

/* ---- Tournaments ---- */

static ExitStatus list_tournaments(const AdminCall *call, Error *error) {
    static const char *const stages[] = {"open", "under-way", "over"};
    EventListing *events;
    size_t count;
    const bool is_listed =
        club_list_tournaments(call->app->club, call->app->types, &events, &count, error);
    for (size_t i = 0; is_listed && i < count; i++) {
        output_printf("%" PRId64 "\t%s\t%d\t%d\t%s\n", events[i].id, stages[events[i].stage],
                      events[i].round, events[i].players, events[i].title);
    }
    free(events);
    return status_of(is_listed);
}

static ExitStatus export_tournament(const AdminCall *call, Error *error) {
    enum { RESULTS, GAMES };
    const App *app = call->app;
    const int32_t part =
        word_index((const char *const[]){"results", "games", NULL}, call->operands[1]);
    ClubTournament event = {0};
    Text out = {0};
    int64_t id;
    if (!parse_int64(call->operands[0], 1, INT32_MAX, &id) || part < 0) {
        fail(error,
             _("give a number that tabuleiro club tournaments lists, and then results or games"));
        return STATUS_USAGE;
    }
    bool is_done = club_fetch_tournament(app->club, app->types, id, &event, error);
    if (is_done && part == RESULTS) {
        tournament_export_results(app, &event, &out);
    } else if (is_done) {
        is_done = tournament_export_games(app, &event, &out, error);
    }
    output_add(text_string(&out));
    text_free(&out);
    club_tournament_free(&event);
    return status_of(is_done);
}

/* ---- The table of commands ---- */

const AdminCommand admin_commands[] = {
    {"members", NULL, N_("list the members, with their codes"), .run = list_members},
    {"ban", N_("MEMBER"), N_("log a member out, and keep them out"), 1, .run = ban_member},
    {"unban", N_("MEMBER"), N_("let a banned member back in"), 1, .run = unban_member},
    {"new-code", N_("MEMBER"), N_("replace a member's code, and forget their keys"), 1,
     .run = replace_code},
    {"rename", N_("MEMBER NAME"), N_("give a member another name"), 2, .run = rename_member},
    {"remove", N_("MEMBER"), N_("remove a member, with their games and scores"), 1,
     .run = remove_member},
    {"prune", N_("DAYS"), N_("remove all who have not come for so many days"), 1,
     .run = prune_members},
    {"ladder", NULL, N_("print the rankings"), .run = print_ladder},
    {"results", NULL, N_("list the games at tables, by number"), .run = list_results},
    {"void", N_("NUMBER"), N_("void the result of that number"), 1, .run = void_result},
    {"tournaments", NULL, N_("list the tournaments, by number"), .works_without_club = true,
     .run = list_tournaments},
    {"export", N_("NUMBER WHAT"), N_("print a tournament's results, or its games"), 2,
     .works_without_club = true, .run = export_tournament},
    {"invitation", NULL, N_("print the invitation"), .run = print_invitation},
    {"new-invitation", NULL, N_("replace the invitation, and print the new one"),
     .run = replace_invitation},
    {"settings", NULL, N_("list the club's settings and caps"), .works_without_club = true,
     .run = print_settings},
    {"set", N_("NAME VALUE"), N_("change one, as in: set signup off, set chat off"), 2,
     .works_without_club = true, .run = change_setting},
    {"backup", N_("FILE"), N_("copy the whole club to a file, even while it runs"), 1,
     .run = back_up},
    {"restore", N_("FILE"), N_("replace the club with a backup"), 1, .works_without_club = true,
     .run = restore},
    {0},
};

static void add_synopsis(const AdminCommand *command, Text *out) {
    text_add(out, command->name);
    if (command->operands != NULL) {
        text_printf(out, " %s", _(command->operands));
    }
}

static void write_help(Text *out) {
    enum { SYNOPSIS_WIDTH = 22 };
    Text synopsis = {0};
    text_printf(out, _("Usage: tabuleiro club COMMAND\n%s\n\n"), _(admin_program.summary));
    for (const AdminCommand *command = admin_commands; command->name != NULL; command++) {
        text_truncate(&synopsis, 0);
        add_synopsis(command, &synopsis);
        text_add(out, "  ");
        text_padded(out, synopsis.data, SYNOPSIS_WIDTH);
        text_printf(out, "%s\n", _(command->help));
    }
    text_add(out,
             _("\nA MEMBER is a name or a code. With --dry-run, prune only shows whom it would\n"
               "remove. The details are in: man tabuleiro-club\n"));
    text_free(&synopsis);
}

static bool check_usage(const AdminCommand *command, const char *word, size_t operand_count,
                        bool is_dry_run, Error *error) {
    if (command->name == NULL) {
        return fail(error, _("unknown command '%s'; tabuleiro club --help lists them"),
                    excerpt(word).text);
    }
    if (operand_count != command->operand_count) {
        Text synopsis = {0};
        add_synopsis(command, &synopsis);
        fail(error, _("give: tabuleiro club %s"), synopsis.data);
        text_free(&synopsis);
        return false;
    }
    return !is_dry_run || command->run == prune_members ||
           fail(error, _("--dry-run is allowed only with prune"));
}

ExitStatus admin_run(const App *app, const char *const *words, size_t count, bool is_dry_run,
                     Error *error) {
    const AdminCommand *command = admin_commands;
    while (command->name != NULL && strcmp(command->name, words[0]) != 0) {
        command++;
    }
    if (!check_usage(command, words[0], count - 1, is_dry_run, error)) {
        return STATUS_USAGE;
    }
    if (!command->works_without_club && !has_club(app, error)) {
        return STATUS_FAILED;
    }
    return command->run(&(AdminCall){app, words + 1, is_dry_run}, error);
}

/* ---- The command line ---- */

typedef struct {
    bool dry_run;
} Flags;

static ExitStatus run_operands(const Launch *launch, Error *error) {
    const Flags *flags = launch->flags;
    if (launch->operands.count > 0) {
        return admin_run(launch->app, launch->operands.words, launch->operands.count,
                         flags->dry_run, error);
    }
    Text help = {0};
    write_help(&help);
    say("%s", help.data);
    text_free(&help);
    return STATUS_OK;
}

static bool prepare(const Launch *launch, Error *error) {
    return app_become_kiosk(launch->app, error);
}

static const Flags defaults = {0};

static const Option options[] = {
    {0, "dry-run", NULL, N_("only show whom pruning would remove"), OPTION_SWITCH,
     .offset = offsetof(Flags, dry_run)},
    {0},
};

static const Mode modes[] = {{NULL, MODE_REPORT, .uses = "dry-run", .run = run_operands}};

const Program admin_program = {
    .names = NAMES(CLUB_WORD),
    .summary = N_("Keep order in the club that this account hosts, with --serve or --kiosk."),
    .options = options,
    .defaults = &defaults,
    .flags_size = sizeof(Flags),
    .modes = modes,
    .takes_operands = true,
    .write_help = write_help,
    .prepare = prepare,
};
