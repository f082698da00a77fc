#include "runtime/analysis/play/dialogue.h"

#include <string.h>
#include <strings.h>

#include "runtime/analysis/play/typed_moves.h"

enum { FIRST_MENU_SIZE = 30, LARGEST_MENU_SIZE = 1000000 };

struct Play {
    Formulas *formulas;
    Match *match;
    Gallery *gallery;
    VEC(Drawing) drawings; /* at the start, and after each ply */
    /* The moves on offer, and the pool that holds them. */
    MoveList menu;
    size_t menu_size;
    Pool *menu_pool;
    /* The line in hand. */
    Study *study;
    const char *words;
    Pool *pool;
    Scene scene;
    bool has_quit;
};

static Value game_now(const Play *play) {
    return match_now(play->match)->after;
}

static Advice advise(const Play *play) {
    return strategy_advise(play->match->solver, play->formulas, play->pool, game_now(play));
}

/* Brings the drawings up to date with plies that were made or taken back. */
static void redraw(Play *play) {
    const Match *match = play->match;
    if (play->drawings.count > match->plies.count + 1) {
        play->drawings.count = match->plies.count + 1;
    }
    for (size_t i = play->drawings.count - 1; i < match->plies.count; i++) {
        const Ply *ply = &match->plies.items[i];
        gallery_add_game(play->gallery, play->study, ply->move.result);
        gallery_add_game(play->gallery, play->study, ply->after);
        VEC_PUSH(match->pool, &play->drawings,
                 drawing_after(match->pool, &play->drawings.items[i], &ply->move, ply->after));
    }
    play->scene.drawings = play->drawings.items;
}

/* The menu lives in the line's pool, which is kept from now on. */
static void offer(Play *play, MoveList menu) {
    redraw(play);
    gallery_add_moves(play->gallery, play->study, game_now(play), menu.items, menu.count);
    play->menu = play->scene.menu = menu;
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
    MoveList meant =
        play_read_move(play->study, play->pool, scene_drawing(&play->scene), play->menu, text);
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
    if (!advice.is_blind) {
        gallery_add_moves(play->gallery, play->study, game_now(play), &advice.move, 1);
    }
    play->scene.hint = pool_copy(play->pool, &advice, 1, sizeof advice);
}

static void give_explanation(Play *play) {
    Solver *solver = play->match->solver;
    Formulas *fresh = formulas_new(play->pool, solver); /* ours may be worn out */
    Explanation found =
        explain(solver, fresh, play->pool, game_now(play), (ExplainRequest){.depth = 1});
    gallery_add_explanation(play->gallery, play->study, &found);
    play->scene.explanation = pool_copy(play->pool, &found, 1, sizeof found);
}

static void undo(Play *play) {
    if (!match_can_undo(play->match)) {
        fail(play->study->context, NULL, "you have made no move to take back");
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
    play->has_quit = play->scene.is_farewell = true;
}

static void help(Play *play) {
    play->scene.is_help = true;
}

static const struct {
    const char *word;
    void (*obey)(Play *play);
} orders[] = {
    {"hint", give_hint}, {"explain", give_explanation},
    {"undo", undo},      {"moves", list_again},
    {"", list_again},    {"more", list_more},
    {"help", help},      {"?", help},
    {"quit", quit},      {"q", quit},
    {"exit", quit},
};

/* With single spaces between its words, and none around them. */
static const char *tidy(Pool *pool, const char *words) {
    Text text = text_new(pool);
    bool is_quoted = false;
    bool owes_space = false;
    for (size_t i = 0; words[i] != '\0'; i++) {
        char byte = words[i];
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
    const char *text = tidy(play->pool, play->words);
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (strcasecmp(text, orders[i].word) == 0) {
            orders[i].obey(play);
            return;
        }
    }
    make_move(play, text);
}

static void begin_line(Play *play, Study *study) {
    pool_free(play->pool == play->menu_pool ? NULL : play->pool);
    play->pool = NULL;
    play->pool = pool_new(play->match->pool);
    play->study = study;
    play->scene =
        (Scene){play->match, study->store, play->menu, .plies_told = play->match->plies.count};
    redraw(play);
}

void play_say(Play *play, Study *study, const char *words) {
    if (play_is_over(play)) {
        fail(study->context, "start another", "the match is over");
    }
    begin_line(play, study);
    play->words = words;
    if (!context_try(study->context, obey, play)) {
        play->match->plies.count = play->scene.plies_told;
        context_rethrow(study->context);
    }
    play->scene.used_symmetry = study_used_symmetry(study);
}

Play *play_new(Study *study, Value game, Player first) {
    Solver *solver = session_solver(study->session);
    Play *play = POOL_NEW(study->pool, Play);
    *play = (Play){formulas_new(study->pool, solver),
                   .match = match_new(study->pool, solver, game, first),
                   .gallery = gallery_new(study->pool, study->store)};
    gallery_add_game(play->gallery, study, game);
    VEC_PUSH(study->pool, &play->drawings, drawing_of(study->pool, play->gallery, game_now(play)));
    begin_line(play, study);
    /* A position that cannot be solved is refused before anyone has spent thought on it. */
    formulas_solve(play->formulas, play->pool, game, (SolveRequest){0});
    if (first == PLAYER_COMPUTER) {
        let_computer_move(play);
    }
    offer_moves(play, FIRST_MENU_SIZE);
    play->scene.is_opening = true;
    play->scene.used_symmetry = study_used_symmetry(study);
    return play;
}

const Scene *play_scene(const Play *play) {
    return &play->scene;
}

bool play_is_over(const Play *play) {
    return play->has_quit || match_now(play->match)->is_last;
}
