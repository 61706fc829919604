/* Who gets in to a served club, as whom, and what a connection may ask for. */
#include "served.h"

#include "club/protocol.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#define BATCH "-T -o BatchMode=yes"

/* Answers ssh's own prompt for a code. */
static Terminal *give_code(const char *key, const char *code) {
    Terminal *terminal = terminal_start(ssh_command(key, "ana", ""), 80, 24);
    EXPECT(terminal, "Your code:");
    terminal_send(terminal, code);
    terminal_send(terminal, "\r");
    return terminal;
}

TEST(a_wrong_invitation_is_slowed_logged_and_gets_no_process) {
    serve("");
    const Millis began = clock_now();
    const Run result = run("%s", ssh_command("Ana", "aaaa-bbbb-cccc", BATCH));
    ck_assert_int_ge(clock_now() - began, SECOND);
    ASSERT_HAS(result.err, "Permission denied");
    ck_assert_str_eq(result.out, "");
    await_true("grep -q 'wrong invitation from 127.0.0.1$' " STATE "/referee.log");
    ASSERT_LACKS(club_log_text(), "aaaa");
}

TEST(a_new_invitation_stops_the_old_one_at_once_but_keeps_no_member_out) {
    serve("");
    sign_up_by_script("Ana");
    const char *fresh = trim(run("tabuleiro club new-invitation").out);
    ck_assert_str_ne(fresh, served.invitation);
    ASSERT_HAS(sign_up_by_script("Rui").err, "Permission denied");
    ASSERT_HAS(sign_up_by_script("Ana").out, "You are here as Ana");
    string_copy(served.invitation, sizeof served.invitation, fresh);
    ASSERT_HAS(sign_up_by_script("Rui").out, "Rui, your code");
}

TEST(an_open_club_admits_anyone) {
    serve("--open");
    ASSERT_HAS(served.printed, " play@");
    ASSERT_HAS(return_by_script("Ana").out, "I am new here");
}

TEST(someone_with_no_key_signs_up_and_returns_by_code_with_or_without_the_invitation) {
    serve("");
    Terminal *terminal = start(ssh_command(NULL, NULL, ""));
    TYPE(terminal, ":new here\rAna\r", "it brings your games back.");
    const char *code = shown_code(terminal);
    terminal = start(ssh_command(NULL, NULL, ""));
    TYPE(terminal, run("printf ':have a code\\r%s\\r'", code).out, "You are here as Ana");
    terminal = give_code(NULL, "AAAAAAAAAA");
    EXPECT(terminal, "That code is not known here.");
    ASSERT_HAS(club_log_text(), "wrong code from 127.0.0.1\n");
    terminal_settle(terminal, 200);
    TYPE(terminal, run("printf '%s\\r'", code).out, "You are here as Ana");
    ck_assert_str_eq(sql("SELECT count(*) FROM keys"), "0\n");
}

TEST(a_connection_gets_three_tries_at_a_code) {
    serve("");
    const char *code = shown_code(start_new_guest("Ana"));
    run("printf '#!/bin/sh\\necho >>asked; [ $(wc -l <asked) -gt 3 ] && echo %s || echo x\\n' "
        ">ask; chmod +x ask",
        code);
    const Run result = run("SSH_ASKPASS=./ask SSH_ASKPASS_REQUIRE=force %s",
                           ssh_command(NULL, "ana", "-T -o NumberOfPasswordPrompts=4"));
    ck_assert_str_eq(run("wc -l <asked").out, "4\n");
    ASSERT_HAS(result.err, "Permission denied");
}

TEST(a_code_adds_a_key_and_any_of_a_clients_keys_can_be_the_known_one) {
    serve("");
    const char *code = shown_code(start_new_guest("Ana"));
    run("ssh-keygen -q -t rsa -N '' -f laptop; printf 'have a code\\n%s\\n' | %s", code,
        ssh_command("desktop", NULL, BATCH));
    EXPECT(give_code("laptop", code), "You are here as Ana");
    ASSERT_HAS(return_by_script("desktop").out, "You are here as Ana");
    ASSERT_HAS(return_by_script("laptop").out, "You are here as Ana");
    ASSERT_HAS(run("%s", ssh_command("stranger", "nobody", BATCH " -i Ana")).out,
               "You are here as Ana");
    ck_assert_str_eq(sql("SELECT count(*) FROM keys"), "3\n");
    ASSERT_LACKS(club_log_text(), "wrong");
}

TEST(offering_a_members_public_key_without_the_private_one_admits_nobody) {
    serve("");
    sign_up_by_script("Ana");
    run("mv Ana.pub public");
    ASSERT_HAS(return_by_script("public").err, "Permission denied");
}

TEST(a_new_code_drops_the_keys_of_other_computers) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    Terminal *thief = give_code("thief", shown_code(ana));
    EXPECT(thief, "You are here as Ana");
    TYPE(ana, ":your code\r:replace\r", "Write it down");
    terminal_wait(thief);
    ASSERT_HAS(thief->output.data, "Your code was replaced");
    ASSERT_HAS(return_by_script("thief").err, "Permission denied");
    ASSERT_HAS(return_by_script("Ana").out, "You are here as Ana");
    TYPE(ana, ":tables\rn:open it\r", "under Tables");
}

TEST(a_key_that_is_marked_as_shared_logs_nobody_in_until_someone_claims_it) {
    serve("");
    sign_up_by_script("Ana");
    Terminal *pupil = start_returning_guest("Ana");
    EXPECT(pupil, "Not you? Choose Your code.");
    TYPE(pupil, ":your code\r:others\r", "leave and connect again");
    run("cp Ana Rui");
    ASSERT_HAS(sign_up_by_script("Rui").out, "Rui, your code");
    ASSERT_HAS(return_by_script("Rui").err, "Permission denied");
    run("printf 'have a code\\n%s\\nyour code\\nonly\\n' | %s",
        trim(sql("SELECT code FROM members WHERE id = 2")), ssh_command("Rui", NULL, BATCH));
    ASSERT_HAS(return_by_script("Rui").out, "You are here as Rui");
}

TEST(a_connection_that_was_admitted_before_a_new_code_gets_no_visit_after_it) {
    serve("");
    sign_up_by_script("Ana");
    terminal_start(ssh_command("Ana", NULL, "-N -M -S held"), 80, 24);
    await_true("test -S held");
    run("tabuleiro club new-code Ana");
    const char *out =
        run("echo your code | %s", ssh_command(NULL, NULL, "-T -S held -o ProxyCommand=false")).out;
    ASSERT_HAS(out, "Your code was replaced");
    ASSERT_LACKS(out, trim(sql("SELECT code FROM members")));
}

TEST(a_removed_members_key_starts_afresh) {
    serve("");
    sign_up_by_script("Ana");
    run("tabuleiro club remove Ana");
    ASSERT_HAS(sign_up_by_script("Ana").out, "Ana, your code");
    ASSERT_HAS(return_by_script("Ana").out, "You are here as Ana");
}

TEST(a_guest_who_cannot_be_enrolled_is_told_and_stays_at_the_login) {
    serve("");
    fill_disk(referee_pid(), true);
    const char *out = sign_up_by_script("Ana").out;
    ASSERT_HAS(out, "The referee cannot save");
    ASSERT_LACKS(out, "Tables");
}

TEST(with_keys_off_those_who_share_a_key_are_not_taken_for_each_other) {
    serve("");
    sign_up_by_script("Ana");
    run("tabuleiro club set keys off; cp Ana Rui");
    ASSERT_HAS(sign_up_by_script("Rui").out, "Rui, your code");
    ASSERT_HAS(return_by_script("Ana").err, "Permission denied");
}

TEST(a_banned_guest_is_told_by_key_and_by_code) {
    serve("");
    Terminal *ana = start_new_guest("Ana");
    const char *code = shown_code(ana);
    run("tabuleiro club ban Ana");
    terminal_wait(ana);
    ASSERT_HAS(ana->output.data, "has banned you");
    const Run by_key = return_by_script("Ana");
    ck_assert_str_eq(by_key.out, "The administrator has banned you from the club.\n");
    ck_assert_int_eq(by_key.status, STATUS_FAILED);
    const char *by_code =
        run("printf 'have a code\\n%s\\n' | %s", code, ssh_command("new", NULL, BATCH)).out;
    ASSERT_HAS(by_code, "has banned you");
    ASSERT_LACKS(by_code, "here as");
    run("tabuleiro club unban Ana");
    ASSERT_HAS(return_by_script("Ana").out, "You are here as Ana");
}

TEST(there_is_no_command_subsystem_forwarding_or_second_session) {
    serve("");
    sign_up_by_script("Ana");
    const Run command = run("%s 'touch made; id'", ssh_command("Ana", NULL, BATCH));
    ck_assert_int_eq(command.status, STATUS_FAILED);
    ck_assert_str_eq(command.out, "");
    ASSERT_HAS(command.err, "runs no commands");
    ASSERT_HAS(run("%s sftp", ssh_command("Ana", NULL, BATCH " -s")).err,
               "subsystem request failed");
    ASSERT_HAS(run("%s -W 127.0.0.1:%d", ssh_command("Ana", NULL, BATCH), served.port).err,
               "open failed");
    ASSERT_HAS(run("%s -R 127.0.0.1:0:127.0.0.1:%d",
                   ssh_command("Ana", NULL, BATCH " -o ExitOnForwardFailure=yes"), served.port)
                   .err,
               "remote port forwarding failed");
    EXPECT(start(ssh_command("Ana", NULL, "-M -S shared")), "You are here");
    ASSERT_HAS(run("%s", ssh_command("Ana", NULL, "-S shared -o ProxyCommand=false")).err,
               "Session open refused");
}

/* Connects from a loopback address, and never logs in. */
static int connect_from(const char *source) {
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = inet_addr(source)};
    ck_assert_int_eq(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(served.port);
    ck_assert_int_eq(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    read_until(fd, "SSH-2.0-");
    return fd;
}

static Run log_in_from(const char *source) {
    return run("%s -b %s", ssh_command("Ana", NULL, BATCH), source);
}

TEST(connections_are_capped_for_each_address_and_in_all) {
    run("tabuleiro club set connections-per-address 1; tabuleiro club set connections 2");
    serve("");
    start_new_guest("Ana");
    ASSERT_HAS(log_in_from("127.0.0.1").err, "Too many people are connected from your address.");
    connect_from("127.0.0.2");
    ASSERT_HAS(log_in_from("127.0.0.3").err, "The club is full.");
    ASSERT_HAS(club_log_text(), "refused 127.0.0.3: The club is full.");
    run("tabuleiro club set connections 3");
    ASSERT_HAS(log_in_from("127.0.0.3").out, "You are here as Ana");
}

TEST(logins_in_progress_are_capped_and_time_out_but_members_do_not_count) {
    run("tabuleiro club set logins-per-address 1; tabuleiro club set logins 2");
    serve("");
    start_new_guest("Ana");
    connect_from("127.0.0.1");
    ASSERT_HAS(log_in_from("127.0.0.1").err, "Too many people are logging in from your address.");
    connect_from("127.0.0.2");
    ASSERT_HAS(log_in_from("127.0.0.3").err, "Too many people are logging in. ");
    run("tabuleiro club set timeout 1; tabuleiro club set logins 3");
    const Millis began = clock_now();
    read_until(connect_from("127.0.0.3"), NULL);
    ck_assert_int_lt(clock_now() - began, WAIT_TIMEOUT);
}

TEST(new_members_are_capped_for_each_address_and_in_all_for_a_day) {
    static const char signs_up[] = "printf 'new here\\n%s\\n' | %s -b %s";
    run("tabuleiro club set signups-per-address 1; tabuleiro club set signups 2");
    serve("");
    ASSERT_HAS(sign_up_by_script("Ana").out, "Ana, your code");
    ASSERT_HAS(sign_up_by_script("Rui").out, "Too many people have joined today.");
    ASSERT_HAS(run(signs_up, "Rui", ssh_command("Rui", NULL, BATCH), "127.0.0.2").out,
               "Rui, your code");
    ASSERT_HAS(run(signs_up, "Eva", ssh_command("Eva", NULL, BATCH), "127.0.0.3").out,
               "Too many people");
    sql("UPDATE signups SET time = time - 86400001");
    ASSERT_HAS(sign_up_by_script("Eva").out, "Eva, your code");
}

/* An IPv6 socket on this address is on loopback too, and shows clients as the default socket does.
 */
TEST(ipv4_clients_of_an_ipv6_socket_keep_their_own_addresses) {
    if (socket(AF_INET6, SOCK_STREAM, 0) < 0) {
        return;
    }
    serve("'--serve=[::ffff:127.0.0.1]:0'");
    sign_up_by_script("Ana");
    ASSERT_HAS(club_log_text(), "Ana logged in from 127.0.0.1\n");
}

TEST(an_ipv6_network_counts_as_one_address) {
    static const char *const cases[][2] = {{"2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"},
                                           {"fe80::1%eth0", "fe80::"},
                                           {"192.0.2.7", "192.0.2.7"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char network[IP_ADDRESS_SIZE];
        address_network(cases[i][0], network);
        ck_assert_str_eq(network, cases[i][1]);
    }
}
