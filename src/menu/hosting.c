/* The host's page, which shows the command that a guest types and who has come. From it the host
 * enters the club as a member. */
#include "menu/hosting.h"

#include "app/dialog.h"
#include "menu/menu.h"
#include "pages.h"

#include <stdlib.h>
#include <string.h>

enum { ID_PLAY, ID_COPY, ID_MEMBERS, ID_ADDRESS, ID_INVITATION, ID_SIGNUP, ID_CHAT, ID_CLOSE };

typedef struct {
    App *app;
    const SshServer *server;
    ClubSettings *settings;
    List list;
    int32_t address; /* an index into the server's addresses */
    Text command;
    Text online; /* a sentence about who is here */
    size_t online_count;
    Text footer; /* all but the items, for line mode */
} HostingPage;

/* ---- Drawing ---- */

enum { PAGE_WIDTH = 64, CARD_BORDER = 2, NOTE_ROWS = 2, GAPS = 3, PADDING = 4, MIN_ITEM_ROWS = 2 };

static const char *command_caption(const HostingPage *page) {
    const char *address = page->server->addresses[page->address];
    if (prefix_length(address, "127.") > 0 || strcmp(address, "::1") == 0) {
        return _("This address works only on this computer:");
    }
    return page->server->is_open ? _("Anyone on this network can join, by typing:")
                                 : _("A friend on this network types this in a terminal:");
}

static const char *fingerprint_caption(void) {
    return _("The first time, their ssh must show this fingerprint:");
}

/* The rows of each part. Any but the command and the items may be left out. */
typedef struct {
    int32_t banner;
    int32_t caption;
    int32_t border;
    int32_t command;
    int32_t fingerprint_caption;
    int32_t fingerprint;
    int32_t items;
    int32_t online;
    int32_t note;
    int32_t gap; /* each of three */
    int32_t spare;
} Layout;

static int32_t take_if_room(Layout *layout, int32_t rows) {
    const int32_t taken = rows <= layout->spare ? rows : 0;
    layout->spare -= taken;
    return taken;
}

/* The parts get their rows in order of importance. */
static Layout plan_layout(const HostingPage *page, Rect column) {
    Layout layout = {.command = paragraph_height(page->command.data, column.width - CARD_BORDER),
                     .items = MIN_ITEM_ROWS};
    layout.spare = column.height - 1 - layout.command - layout.items;
    layout.fingerprint =
        take_if_room(&layout, paragraph_height(page->server->fingerprint, column.width));
    layout.caption = take_if_room(&layout, paragraph_height(command_caption(page), column.width));
    layout.online = take_if_room(&layout, paragraph_height(page->online.data, column.width));
    layout.items +=
        take_if_room(&layout, clamp32(layout.spare, 0, page->list.count - layout.items));
    layout.fingerprint_caption =
        take_if_room(&layout, paragraph_height(fingerprint_caption(), column.width));
    layout.border = take_if_room(&layout, CARD_BORDER);
    layout.gap = take_if_room(&layout, GAPS) / GAPS;
    layout.note = take_if_room(&layout, NOTE_ROWS);
    layout.banner = take_if_room(&layout, BANNER_ROWS + 1);
    return layout;
}

static Rect take_rows(Rect *rest, int32_t rows) {
    const Rect part = rect_top(*rest, rows);
    *rest = rect_skip_rows(*rest, rows);
    return part;
}

static bool draw_page(List *list, Rect area) {
    const HostingPage *page = list->context;
    Rect rest =
        centre_column(area, max32(PAGE_WIDTH, canvas_text_width(page->command.data) + PADDING));
    const Layout layout = plan_layout(page, rest);
    if (layout.spare < 0) {
        return false;
    }
    rest = rect_skip_rows(rest, layout.spare / 2);
    if (layout.banner > 0) {
        draw_banner(rect_top(take_rows(&rest, layout.banner), BANNER_ROWS));
    }
    draw_heading(rest, rest.y, list->title);
    take_rows(&rest, 1 + layout.gap);
    draw_paragraph(take_rows(&rest, layout.caption), ON_PAGE(COLOUR_TEXT), command_caption(page),
                   true);
    Rect card = take_rows(&rest, layout.command + layout.border);
    if (layout.border > 0) {
        card = draw_card(card, COLOUR_CARD);
    }
    canvas_fill(card, ON_CARD(COLOUR_CARD_TEXT), " ");
    draw_paragraph(card, BOLD_ON_CARD(COLOUR_CARD_ACCENT), page->command.data, true);
    draw_paragraph(take_rows(&rest, layout.fingerprint_caption), ON_PAGE(COLOUR_DIM),
                   fingerprint_caption(), true);
    draw_paragraph(take_rows(&rest, layout.fingerprint), ON_PAGE(COLOUR_DIM),
                   page->server->fingerprint, true);
    take_rows(&rest, layout.gap);
    const int32_t end = list_place_rows(list, take_rows(&rest, layout.items), list->count);
    for (int32_t i = list->first; i < end; i++) {
        list_draw_item(list, i);
    }
    take_rows(&rest, layout.gap);
    draw_paragraph(take_rows(&rest, layout.online), BOLD_ON_PAGE(COLOUR_TEXT), page->online.data,
                   true);
    draw_paragraph(take_rows(&rest, layout.note), ON_PAGE(COLOUR_DIM),
                   list->items[list->selected].note, true);
    return true;
}

/* ---- The items ---- */

static void describe_online(HostingPage *page) {
    enum { MAX_NAMES_LENGTH = 44 }; /* so that the sentence fits one row */
    Rows rows = {0};
    Text names = {0};
    club_request(page->app->club, &rows, NULL, "online");
    page->online_count = rows.count;
    for (Message row; rows_next(&rows, &row);) {
        text_printf(&names, "%s%s", names.length > 0 ? ", " : "", row.rest);
    }
    text_truncate(&page->online, 0);
    if (!ssh_server_is_running(page->server)) {
        text_add(&page->online, _("The server has stopped, so nobody can come in."));
    } else if (rows.count == 0) {
        text_add(&page->online, _("Nobody is here yet."));
    } else if (names.length <= MAX_NAMES_LENGTH) {
        text_printf(&page->online, _("Here now: %s."), names.data);
    } else {
        text_printf(&page->online, _("%zu members are here now."), rows.count);
    }
    text_free(&rows.text);
    text_free(&names);
}

static void add_setting(List *list, int32_t id, const char *label, const char *note,
                        const char *value) {
    Item *item = list_add(list, id, label, note);
    string_copy(item->value, sizeof item->value, value);
}

static void add_items(HostingPage *page) {
    List *list = &page->list;
    list_empty(list);
    list_add(list, ID_PLAY, _("Enter the club"),
             _("Play as a member, and meet your guests under Tables. Leaving the club brings you "
               "back here."));
    list_add(list, ID_COPY, _("Copy the command"),
             _("From outside this network it takes more: see man tabuleiro-club."));
    list_add(list, ID_MEMBERS, _("Members"),
             _("Look up a code, or ban someone. For backups and more, run tabuleiro club in "
               "another terminal."));
    if (page->server->address_count > 1) {
        add_setting(list, ID_ADDRESS, _("Address"),
                    _("This computer has several. If a guest cannot connect, try another."),
                    page->server->addresses[page->address]);
    }
    if (!page->server->is_open) {
        list_add(list, ID_INVITATION, _("Replace the invitation"),
                 _("The old command admits no more newcomers. Members still get in."));
    }
    add_setting(list, ID_SIGNUP, _("Newcomers can join"),
                _("Turn this off once everyone has joined. Members still get in."),
                page->settings->signup == SWITCHED_ON ? _("yes") : _("no"));
    add_setting(list, ID_CHAT, _("Talk at tables"),
                _("Whether players and watchers can send messages."),
                page->settings->chat == SWITCHED_ON ? _("yes") : _("no"));
    list_add(list, ID_CLOSE, _("Close the club"),
             _("Every game is saved, and the same command works the next time."));
}

/* The administrator's commands may have changed the settings since the last time. */
static void fill(HostingPage *page) {
    club_settings_load(page->app->club, page->settings, NULL);
    describe_online(page);
    add_items(page);
    text_truncate(&page->command, 0);
    ssh_server_command(page->server, page->settings, page->address, &page->command);
    text_truncate(&page->footer, 0);
    if (!page->app->full_screen) {
        text_printf(&page->footer, "%s\n%s\n%s\n%s\n%s", command_caption(page), page->command.data,
                    fingerprint_caption(), page->server->fingerprint, page->online.data);
    }
    page->list.footer = page->app->full_screen ? page->command.data : page->footer.data;
}

static void refresh(List *list, Wakeup *wakeup) {
    HostingPage *page = list->context;
    fill(page);
    wakeup_on_socket(wakeup, page->app->club->connection.fd);
    if (ssh_server_is_running(page->server)) {
        wakeup_on_socket(wakeup, page->server->lifeline);
    }
}

/* ---- Acting ---- */

/* The visit has an App of its own, so that nothing of the host's own games mixes with the club's.
 * It has no limit on idle or processor time, since ending this process would close the club. */
static void play_as_member(App *host) {
    App *app = allocate(1, sizeof *app);
    app_init(app, &host->settings, host->games);
    app->club->command = host->club->command;
    app->plain = host->plain;
    app->retro = host->retro;
    app->seed = host->seed;
    app->full_screen = host->full_screen;
    app->left_unsaved = host->left_unsaved;
    app_become_kiosk(app, NULL); /* the server could not have started without a home folder */
    string_copy(app->club->origin.key, KEY_SIZE, HOST_TERMINAL_KEY);
    if (kiosk_login(app)) {
        menu_run(app);
    }
    play_abandon_unsaved(app);
    write_queue_close(app);
    host->left_unsaved = app->left_unsaved;
    const Refusal kick_reason = app->club->kick_reason;
    const bool was_taken_over = input_quit_cause() == QUIT_TAKEN_OVER;
    club_destroy(app->club);
    free(app);
    app_apply_settings(host);
    if (kick_reason != REFUSAL_NONE || was_taken_over) {
        input_cancel_quit();
        app_alert(host, "%s",
                  was_taken_over ? _("The game was taken over by another login.")
                                 : refusal_message(kick_reason));
    }
}

static bool toggle(HostingPage *page, const char *name, int32_t *setting, Error *error) {
    *setting = *setting == SWITCHED_ON ? SWITCHED_OFF : SWITCHED_ON;
    return club_settings_store(page->app->club, page->settings, name, error);
}

static bool act(HostingPage *page, int32_t id, Choice choice, Error *error) {
    App *app = page->app;
    const int32_t addresses = page->server->address_count;
    switch (id) {
    case ID_PLAY:
        play_as_member(app);
        return true;
    case ID_COPY:
        dialog_copy(app, _("Copy the command"), page->command.data);
        return true;
    case ID_MEMBERS:
        return members_page_run(app, error);
    case ID_ADDRESS:
        page->address = (page->address + (choice == CHOICE_LESS ? addresses - 1 : 1)) % addresses;
        return true;
    case ID_INVITATION:
        return !dialog_confirm(
                   app, _("Replace the invitation?"), _("Yes, replace it"),
                   _("The old command admits no more newcomers. Members still get in.")) ||
               club_replace_invitation(app->club, page->settings, error);
    case ID_SIGNUP:
        return toggle(page, "signup", &page->settings->signup, error);
    default:
        return toggle(page, "chat", &page->settings->chat, error);
    }
}

static bool confirm_closing(HostingPage *page) {
    enum { STAY, CLOSE };
    describe_online(page);
    if (page->online_count == 0 || input_quit_cause() != QUIT_NONE) {
        return true;
    }
    List list = {.title = _("Close the club?"), .footer = page->online.data, .is_strict = true};
    list_add(&list, STAY, _("No, keep it open"), NULL);
    list_add(&list, CLOSE, _("Yes, close it"),
             _("Every game is saved, and everyone is told and logged out."));
    return dialog_choose_once(page->app, &list) == CLOSE;
}

void hosting_page_run(App *app, const SshServer *server, ClubSettings *settings) {
    HostingPage page = {.app = app, .server = server, .settings = settings};
    page.list =
        (List){.title = server->is_confined ? _("Your club is open")
                                            : _("Your club is open, and guests are not confined"),
               .view = draw_page,
               .refresh = refresh,
               .context = &page};
    for (bool is_closed = false; !is_closed;) {
        Error error;
        fill(&page);
        const Choice choice = dialog_choose(app, &page.list);
        const int32_t id = list_id(&page.list);
        if (choice == CHOICE_BACK || id == ID_CLOSE) {
            is_closed = confirm_closing(&page);
        } else if (!act(&page, id, choice, &error)) {
            dialog_error(app, &error);
        }
    }
    list_empty(&page.list);
    text_free(&page.command);
    text_free(&page.online);
    text_free(&page.footer);
}

Error hosting_unconfined_warning(const Error *cause) {
    Error warning;
    fail(
        &warning,
        _("This system cannot confine guests: %s. A guest who found a flaw in Tabuleiro could then "
          "read and change your files."),
        cause->text);
    return warning;
}

static bool accepts_unconfined(App *app, const Error *cause) {
    enum { REFUSE, ACCEPT };
    const Error warning = hosting_unconfined_warning(cause);
    List list = {.title = _("Open the club anyway?"), .is_strict = true};
    dialog_page(app, _("Guests cannot be confined"), warning.text);
    list_add(&list, REFUSE, _("No, do not open it"), NULL);
    list_add(&list, ACCEPT, _("Yes, I accept the risk"), _("Invite only people whom you trust."));
    return dialog_choose_once(app, &list) == ACCEPT;
}

void hosting_from_menu(App *app) {
    ServeOptions options = {0};
    SshServer server;
    ClubSettings settings;
    Error error;
    ServeResult result = ssh_server_start(app->club, &options, &server, &settings, &error);
    if (result == SERVE_CANNOT_CONFINE && accepts_unconfined(app, &error)) {
        options.may_be_unconfined = true;
        result = ssh_server_start(app->club, &options, &server, &settings, &error);
    }
    if (result == SERVE_STARTED) {
        hosting_page_run(app, &server, &settings);
        result = ssh_server_stop(&server, &error) ? SERVE_STARTED : SERVE_FAILED;
    }
    connection_close(&app->club->connection); /* so that the referee can leave */
    if (result == SERVE_FAILED) {
        dialog_error(app, &error);
    }
}

bool hosting_is_allowed(const App *app) {
    return app->limits.may_serve;
}
