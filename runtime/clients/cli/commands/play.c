/* grundy play */
#include "runtime/clients/cli/commands/asking.h"

typedef struct {
    Client *client;
    grundy_match *match;
} Play;

/* A slip, a limit or Ctrl-C leaves the game as it was before the line, and is no failure. */
static bool hear(void *data, const char *line, size_t length) {
    (void)length;
    Play *play = data;
    Client *client = play->client;
    Status before = client->status;
    grundy_result *reply = NULL;
    if (client_check(client, grundy_match_say(play->match, line, &reply))) {
        client_render(client, reply);
    }
    if (client->terminal.is_broken) {
        return false;
    }
    client->status = before;
    terminal_take_interrupt();
    return !grundy_match_is_over(play->match);
}

static void release(void *data) {
    grundy_match_free(((Play *)data)->match);
}

static bool run(Client *client, const Command *command) {
    if (!client_open(client, client->options.arguments.items[0])) {
        return false;
    }
    Play *play = scratch_alloc(&client->scratch, sizeof *play);
    play->client = client;
    grundy_result *scene = NULL;
    grundy_options *options = options_with_position(client, command);
    client_place_question(client, options);
    grundy_status status = grundy_match_new(client->game, options, &play->match, &scene);
    grundy_options_free(options);
    bool has_begun = client_check(client, status) && client_render(client, scene);
    if (has_begun && !grundy_match_is_over(play->match)) {
        client->dialogue =
            (Dialogue){.hear = hear, .data = play, .prompt = "Your move: ", .release = release};
    } else {
        release(play);
    }
    return has_begun;
}

const Command play_command = {
    .name = "play",
    .arguments = "GAME [POSITION...]",
    .summary = "Play against perfect play.",
    .details = "You move first, unless --first computer is given. On your turn, type one of:\n"
               "\n"
               "  3                  the third move in the list\n"
               "  take 2             the move with that label\n"
               "  to heap(7), to 7   the move after which the game, or one part, is that\n"
               "  heap(9) -> heap(7) the same, naming the part\n"
               "  hint, explain      the best move; the reasoning behind it\n"
               "  moves, more        the list again; a longer list\n"
               "  undo, quit\n"
               "\n"
               "Examples:\n"
               "  grundy play nim 3 4 5\n"
               "  grundy play bash 21 m=4 --first computer\n"
               "  grundy play nim 1 3 5 7 --misere\n",
    .flags = FLAG_BIT(FLAG_FIRST),
    .least_arguments = 1,
    .run = run,
};
