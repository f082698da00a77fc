/* A match as a person conducts it: by typing moves, and words such as `hint` and `undo`. */
#ifndef GRUNDY_ANALYSIS_PLAY_DIALOGUE_H
#define GRUNDY_ANALYSIS_PLAY_DIALOGUE_H

#include "runtime/analysis/drawing/drawing.h"
#include "runtime/analysis/drawing/heaps.h"
#include "runtime/analysis/play/match.h"
#include "runtime/analysis/play/strategy.h"
#include "runtime/session/study.h"

/* What the player sees after each line. It lasts until the next. */
typedef struct {
    const Match *match;
    Store *store;
    MoveList menu;
    const Drawing *drawings; /* at the start, and after each ply */
    size_t plies_told;       /* the rest are news */
    const char *message;     /* may be NULL */
    bool is_opening, used_symmetry;
    bool is_choice;        /* the menu holds only what an ambiguous line could mean */
    bool is_draw;          /* play has gone round, and neither side can force a win */
    const HeapLook *looks; /* by kind; NULL unless the player has a pointer */
    /* With any of these, text shows nothing else. */
    const Advice *hint;
    const Explanation *explanation;
    bool is_help, is_farewell;
} Scene;

static inline const Drawing *scene_drawing(const Scene *scene) {
    return &scene->drawings[scene->match->plies.count];
}

typedef struct Play Play;

typedef struct {
    Player first;
    /* Such a player is offered every move that there is to point at, and sees numbers as heaps. */
    bool has_pointer;
    const char *history; /* for match_recall; may be NULL */
} Opening;

/* It lives in the study's pool, and keeps using the study's solver. */
Play *play_new(Study *study, Value game, Opening opening);

/* A failure leaves the match as it was. */
void play_say(Play *play, Study *study, const char *words);

const Scene *play_scene(const Play *play);
bool play_is_over(const Play *play);

#endif
