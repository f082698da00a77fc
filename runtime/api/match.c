/* A match, on a session of its own, so that nothing done to the game meanwhile can disturb it. */
#include "runtime/report/answers/match.h"
#include "runtime/api/job.h"
#include "runtime/api/result.h"

struct grundy_match {
    grundy_game *game;
    Loaded *loaded; /* held */
    Pool *pool;
    Session *session;
    Play *play;
};

/* A scene changes with the match, and a result must not, so it is written out at once. */
typedef struct {
    const char *text, *coloured, *json;
} Snapshot;

static void render(const void *answer, const Rendering *to) {
    const Snapshot *snapshot = answer;
    output_add(to->out, to->format == FORMAT_JSON ? snapshot->json
                        : to->out->has_colour     ? snapshot->coloured
                                                  : snapshot->text);
}

static const Question scene_question = {"play", .render = render};

static grundy_result *take_snapshot(Job *job, const Play *play) {
    Pool *pool = job->study.pool;
    Pool *scratch = pool_new(pool);
    Output text = {.text = text_new(pool)};
    Output coloured = {.text = text_new(pool), .has_colour = true};
    Output json = text;
    report_scene(&text, scratch, play_scene(play));
    report_scene(&coloured, scratch, play_scene(play));
    report_scene_json(&json, scratch, play_scene(play));
    pool_free(scratch);
    Snapshot snapshot = {text_string(&text.text), text_string(&coloured.text),
                         text_string(&json.text)};
    return result_new(job, &scene_question, pool_copy(pool, &snapshot, 1, sizeof snapshot));
}

typedef struct {
    grundy_match *match;
    const char *words;
    grundy_result *reply;
} Turn;

static Player first_player(Job *job) {
    static const char *const players[] = {"human", "computer", "me", NULL};
    return options_choice(&job->study, job->options, "first", players) == 1 ? PLAYER_COMPUTER
                                                                            : PLAYER_HUMAN;
}

static void start(Job *job, void *data) {
    Turn *turn = data;
    Study *study = &job->study;
    job_take_typed_line(job);
    options_check(study->context, job->options, "position first pointer history", "a match");
    job_insist_on_rules(job);
    Opening opening = {first_player(job), job_truth(job, "pointer"), job_text(job, "history")};
    Pool *pool = job->unadopted = pool_new(job->game->root);
    study_attach(study, session_copy(study->session, pool, study->pending));
    Value game = job_position(job);
    Study lasting = *study;
    lasting.pool = pool;
    Play *play = play_new(&lasting, game, opening);
    grundy_match *match = POOL_NEW(pool, grundy_match);
    *match = (grundy_match){job->game, NULL, pool, study->session, play};
    turn->reply = take_snapshot(job, match->play);
    match->loaded = loaded_hold(job->game->loaded);
    job->unadopted = NULL;
    turn->match = match;
}

grundy_status grundy_match_new(grundy_game *game, const grundy_options *options,
                               grundy_match **match, grundy_result **scene) {
    Turn turn = {0};
    grundy_status status = job_run(game, options, start, &turn);
    *match = turn.match;
    result_hand_over(turn.reply, scene);
    return status;
}

static void say(Job *job, void *data) {
    Turn *turn = data;
    study_attach(&job->study, turn->match->session);
    play_say(turn->match->play, &job->study, turn->words != NULL ? turn->words : "");
    turn->reply = take_snapshot(job, turn->match->play);
}

grundy_status grundy_match_say(grundy_match *match, const char *words, grundy_result **reply) {
    Turn turn = {match, .words = words};
    grundy_status status = job_run(match->game, NULL, say, &turn);
    result_hand_over(turn.reply, reply);
    return status;
}

bool grundy_match_is_over(const grundy_match *match) {
    return play_is_over(match->play);
}

void grundy_match_free(grundy_match *match) {
    if (match != NULL) {
        Loaded *loaded = match->loaded;
        pool_free(match->pool);
        loaded_release(loaded);
    }
}
