/* grundy play */
#include <string.h>
#include <strings.h>

#include "runtime/analysis/play/typed_moves.h"
#include "runtime/api/questions/explain.h"
#include "runtime/clients/cli/command.h"
#include "runtime/report/answers/match.h"
#include "runtime/report/grounds.h"
#include "runtime/session/positions.h"

enum { FIRST_MENU_SIZE = 30, LARGEST_MENU_SIZE = 1000000 };

typedef struct {
    App *app;
    Formulas *formulas;
    Match *match;
    /* The moves on offer, and the pool that holds them. */
    MoveList menu;
    size_t menu_size;
    Pool *menu_pool;
    /* The line in hand. */
    const Source *line;
    Pool *pool;
    Scene scene;
    bool has_quit;
} Play;

static Value game_now(const Play *play) {
    return match_now(play->match)->after;
}

static Advice advise(const Play *play) {
    return strategy_advise(play->match->solver, play->formulas, play->pool, game_now(play));
}

static void show(Play *play) {
    App *app = play->app;
    (app_wants_json(app) ? report_scene_json : report_scene)(&app->out, play->pool, &play->scene);
}

/* The menu lives in the line's pool, which is kept from now on. */
static void offer(Play *play, MoveList menu) {
    play->scene.menu = menu;
    show(play);
    play->menu = menu;
    pool_free(play->menu_pool);
    play->menu_pool = play->pool;
}

static void offer_moves(Play *play, size_t count) {
    offer(play, match_menu(play->match, play->pool, count));
    play->menu_size = count;
}

static void let_computer_move(Play *play) {
    if (!match_now(play->match)->is_last) {
        Advice advice = advise(play);
        match_play(play->match, &advice.move, advice.is_blind);
    }
}

static void make_move(Play *play, const char *text) {
    MoveList meant = play_read_move(play->app, play->pool, game_now(play), play->menu, text);
    if (meant.count > 1) {
        play->scene.message = "That could mean several moves. Which one?";
        offer(play, meant);
        return;
    }
    match_play(play->match, &meant.items[0], false);
    let_computer_move(play);
    offer_moves(play, FIRST_MENU_SIZE);
}

/* The words that are not moves. */

static void give_hint(Play *play) {
    Advice advice = advise(play);
    play->scene.hint = &advice;
    show(play);
    play->scene.hint = NULL;
}

static void explain(Play *play) {
    Formulas *fresh = formulas_new(play->pool, play->match->solver); /* ours may be worn out */
    explain_game(play->app, play->pool, fresh, game_now(play));
}

static void undo(Play *play) {
    if (!match_can_undo(play->match)) {
        fail(&play->app->context, NULL, "you have made no move to take back");
    }
    play->match->plies.count -= 2;
    play->scene.message = "Your last move is taken back.";
    offer_moves(play, FIRST_MENU_SIZE);
}

static void list_again(Play *play) {
    offer_moves(play, play->menu_size);
}

static void list_more(Play *play) {
    offer_moves(play, play->menu_size < LARGEST_MENU_SIZE ? play->menu_size * 4 : play->menu_size);
}

static void quit(Play *play) {
    play->has_quit = true;
}

#define WHAT_TO_TYPE                                                                               \
    "  3                  the third move in the list\n"                                            \
    "  take 2             the move with that label\n"                                              \
    "  to heap(7), to 7   the move after which the game, or one part, is that\n"                   \
    "  heap(9) -> heap(7) the same, naming the part\n"                                             \
    "  hint, explain      the best move; the reasoning behind it\n"                                \
    "  moves, more        the list again; a longer list\n"                                         \
    "  undo, quit\n"

static void help(Play *play) {
    if (app_wants_json(play->app)) {
        play->scene.message = WHAT_TO_TYPE;
        show(play);
    } else {
        output_add(&play->app->out, WHAT_TO_TYPE);
    }
}

static const struct {
    const char *word;
    void (*obey)(Play *play);
} orders[] = {
    {"hint", give_hint}, {"explain", explain}, {"undo", undo}, {"moves", list_again},
    {"", list_again},    {"more", list_more},  {"help", help}, {"?", help},
    {"quit", quit},      {"q", quit},          {"exit", quit},
};

/* With single spaces between its words, and none around them. */
static const char *tidy(Pool *pool, const Source *line) {
    Text text = text_new(pool);
    bool is_quoted = false;
    bool owes_space = false;
    for (size_t i = 0; i < line->length; i++) {
        char byte = line->text[i];
        is_quoted ^= byte == '"';
        if (!is_quoted && (byte == ' ' || byte == '\t')) {
            owes_space = text.bytes.count > 0;
            continue;
        }
        text_add(&text, owes_space ? " " : "");
        text_add_bytes(&text, &byte, 1);
        owes_space = false;
    }
    return text_string(&text);
}

static void obey(void *data) {
    Play *play = data;
    const char *text = tidy(play->pool, play->line);
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (strcasecmp(text, orders[i].word) == 0) {
            orders[i].obey(play);
            return;
        }
    }
    make_move(play, text);
}

static void begin_line(Play *play) {
    play->pool = pool_new(play->match->pool);
    play->scene =
        (Scene){play->match, play->app->store, play->menu, .plies_told = play->match->plies.count};
}

/* A slip, a limit or Ctrl-C leaves the game as it was before the line, and is no failure. */
static bool hear(void *data, const Source *line) {
    Play *play = data;
    App *app = play->app;
    size_t mark = arena_mark(&app->arena);
    play->line = line;
    begin_line(play);
    if (!context_try(&app->context, obey, play)) {
        Status status = app->status;
        play->match->plies.count = play->scene.plies_told;
        app_report_failure(app);
        app->status = status;
        atomic_store(&app->budget.interrupted, 0);
    }
    arena_release(&app->arena, mark);
    pool_free(play->pool == play->menu_pool ? NULL : play->pool);
    return !play->has_quit && !match_now(play->match)->is_last;
}

static void run(App *app) {
    const Words *words = &app->options.arguments;
    app_open(app, words->items[0]);
    Solver *solver = session_solver(app->session);
    Value game = position_of_words(app, app->pool, words->items + 1, words->count - 1);
    Player first = app->options.computer_starts ? PLAYER_COMPUTER : PLAYER_HUMAN;
    Play *play = POOL_NEW(app->pool, Play);
    *play = (Play){app, formulas_new(app->pool, solver),
                   .match = match_new(app->pool, solver, game, first)};
    begin_line(play);
    /* A position that cannot be solved is refused before anyone has spent thought on it. */
    formulas_solve(play->formulas, play->pool, game, (SolveRequest){0});
    if (!app_wants_json(app)) {
        report_match_opening(&app->out, app->table);
        report_symmetry(&app->out, solver_used_symmetry(solver));
    }
    if (first == PLAYER_COMPUTER) {
        let_computer_move(play);
    }
    offer_moves(play, FIRST_MENU_SIZE);
    if (!match_now(play->match)->is_last) {
        app->dialogue = (Dialogue){.hear = hear, .data = play, .prompt = "Your move: "};
    }
}

const Command play_command = {
    .name = "play",
    .arguments = "GAME [POSITION...]",
    .summary = "Play against perfect play.",
    .details = "You move first, unless --first computer is given. On your turn, type one of:\n"
               "\n" WHAT_TO_TYPE "\n"
               "Examples:\n"
               "  grundy play nim 3 4 5\n"
               "  grundy play bash 21 m=4 --first computer\n"
               "  grundy play nim 1 3 5 7 --misere\n",
    .options = OPTION_BIT(OPTION_FIRST),
    .least_arguments = 1,
    .run = run,
};
