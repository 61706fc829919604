/* Hosting a club from this terminal: "Play with a friend", and `tabuleiro --serve`. */
#ifndef MENU_HOSTING_H
#define MENU_HOSTING_H

#include "app/app.h"
#include "club/serving.h"

/* Shows how guests get in, and lets the host play as a member, until the host closes the club. The
 * caller then stops the server. */
void hosting_page_run(App *app, const SshServer *server, ClubSettings *settings);

/* For the front page: starts the server, runs that page, and stops the server. */
void hosting_from_menu(App *app);
bool hosting_is_allowed(const App *app);

/* Says what it means that this system cannot confine guests. `cause` is from ssh_server_start(). */
Error hosting_unconfined_warning(const Error *cause);

#endif
