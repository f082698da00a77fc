#include "runtime/analysis/play/dialogue.h"

#include <string.h>
#include <strings.h>

#include "runtime/analysis/play/parts.h"
#include "runtime/analysis/play/recall.h"
#include "runtime/analysis/play/typed_moves.h"

enum { FIRST_MENU_SIZE = 30, POINTER_MENU_SIZE = 1000, LARGEST_MENU_SIZE = 1000000 };

struct Play {
    Formulas *formulas;
    Match *match;
    Gallery *gallery;
    VEC(Drawing) drawings; /* at the start, and after each ply */
    HeapLook *looks;       /* NULL unless the player has a pointer */
    /* The moves on offer, and the pool that holds them. */
    MoveList menu;
    size_t menu_size;
    Pool *menu_pool;
    /* The latest hint here; it has no rule if there is none. To ask again may give another. */
    Move hinted;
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

/* For a player with a pointer, the moves also decide how the heaps look. */
static MoveList list_moves(Play *play, size_t count) {
    MoveList menu = match_menu(play->match, play->pool, count, play->looks != NULL);
    if (play->looks != NULL) {
        heaps_judge(play->study->store, play->pool, play->looks, game_now(play), menu);
    }
    return menu;
}

static void offer_moves(Play *play, size_t count) {
    offer(play, list_moves(play, count));
    play->menu_size = count;
}

static void offer_first_moves(Play *play) {
    offer_moves(play, play->looks != NULL ? POINTER_MENU_SIZE : FIRST_MENU_SIZE);
    play->hinted = (Move){0};
}

static void let_computer_move(Play *play) {
    if (!match_now(play->match)->is_last) {
        Advice advice = advise(play);
        match_play(play->match, &advice.move, advice.is_blind);
    }
}

static bool has_gone_round_a_draw(Play *play) {
    Arena arena = arena_new(play->pool);
    return match_repeats(play->match, &arena) &&
           formulas_solve(play->formulas, play->pool, game_now(play), (SolveRequest){0}).outcome ==
               OUTCOME_D;
}

static void make_move(Play *play, const Move *move) {
    match_play(play->match, move, false);
    let_computer_move(play);
    offer_first_moves(play);
}

/* A number picks from `menu`, unless that is empty. */
static void make_typed_move(Play *play, MoveList menu, const char *text) {
    MoveList meant =
        play_read_move(play->study, play->pool, scene_drawing(&play->scene), menu, text);
    if (meant.count == 1) {
        make_move(play, &meant.items[0]);
        return;
    }
    play->scene.message = "That could mean several moves. Which one?";
    play->scene.is_choice = true;
    offer(play, meant);
}

/* The lines that a client with a pointer makes up. */

/* The pieces of a row come in the other order, as when it is played from its other end. */
static void make_mirrored_move(Play *play, const char *number) {
    Move move =
        play_read_move(play->study, play->pool, scene_drawing(&play->scene), play->menu, number)
            .items[0];
    Arena arena = arena_new(play->pool);
    move.result = parts_reversed(&arena, move.result);
    make_move(play, &move);
}

static void make_hinted_move(Play *play) {
    if (play->hinted.rule == NULL) {
        fail(play->study->context, "ask for a hint first", "no move has been hinted here");
    }
    make_move(play, &play->hinted);
}

/* What follows the prefix, or NULL. */
static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool obey_pointer(Play *play, const char *text) {
    const char *typed = after_prefix(text, "move: ");
    const char *mirrored = after_prefix(text, "mirrored: ");
    if (typed != NULL) {
        make_typed_move(play, (MoveList){0}, typed);
    } else if (mirrored != NULL) {
        make_mirrored_move(play, mirrored);
    } else if (strcmp(text, "as hinted") == 0) {
        make_hinted_move(play);
    } else {
        return false;
    }
    return true;
}

/* The words that are not moves. */

static void give_hint(Play *play) {
    Advice advice = advise(play);
    if (!advice.is_blind) {
        gallery_add_moves(play->gallery, play->study, game_now(play), &advice.move, 1);
        play->hinted = match_keep_move(play->match, &advice.move);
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
    play->match->plies.count = (size_t)match_last_human_ply(play->match);
    play->scene.message = "Your last move is taken back.";
    offer_first_moves(play);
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

static void obey_text(Play *play, const char *text) {
    if (play_is_over(play) && strcasecmp(text, "undo") != 0) {
        fail(play->study->context, "start another, or take back your last move",
             "the match is over");
    }
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (strcasecmp(text, orders[i].word) == 0) {
            orders[i].obey(play);
            return;
        }
    }
    if (play->looks == NULL || !obey_pointer(play, text)) {
        make_typed_move(play, play->menu, text);
    }
}

static void obey(void *data) {
    Play *play = data;
    obey_text(play, tidy(play->pool, play->words));
    play->scene.is_draw = has_gone_round_a_draw(play);
}

static void begin_line(Play *play, Study *study) {
    pool_free(play->pool == play->menu_pool ? NULL : play->pool);
    play->pool = NULL;
    play->pool = pool_new(play->match->pool);
    play->study = study;
    play->scene = (Scene){play->match, study->store, play->menu,
                          .plies_told = play->match->plies.count, .looks = play->looks};
    redraw(play);
}

void play_say(Play *play, Study *study, const char *words) {
    begin_line(play, study);
    play->words = words;
    if (!context_try(study->context, obey, play)) {
        play->match->plies.count = play->scene.plies_told;
        context_rethrow(study->context);
    }
    play->scene.used_symmetry = study_used_symmetry(study);
}

/* The heaps must look as they did, so they are judged by the moves at the start. */
static void recall(Play *play, const char *history) {
    if (play->looks != NULL) {
        list_moves(play, POINTER_MENU_SIZE);
    }
    match_recall(play->match, play->study, play->pool, history);
    play->scene.is_draw = has_gone_round_a_draw(play);
}

Play *play_new(Study *study, Value game, Opening opening) {
    Solver *solver = session_solver(study->session);
    Play *play = POOL_NEW(study->pool, Play);
    *play = (Play){formulas_new(study->pool, solver),
                   .match = match_new(study->pool, solver, game, opening.first),
                   .gallery = gallery_new(study->pool, study->store)};
    play->looks =
        opening.has_pointer ? POOL_ARRAY(study->pool, HeapLook, study->table->kind_count) : NULL;
    gallery_add_game(play->gallery, study, game);
    VEC_PUSH(study->pool, &play->drawings, drawing_of(study->pool, play->gallery, game_now(play)));
    begin_line(play, study);
    if (opening.history != NULL) {
        recall(play, opening.history);
    }
    /* A position that cannot be solved is refused before anyone has spent thought on it. */
    formulas_solve(play->formulas, play->pool, game_now(play), (SolveRequest){0});
    if (match_now(play->match)->player == PLAYER_HUMAN) {
        let_computer_move(play);
    }
    offer_first_moves(play);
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
