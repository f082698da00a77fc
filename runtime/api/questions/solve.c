/* Who wins a position: with the winning moves, or only with its value. */
#include "runtime/api/questions/solve.h"

#include "runtime/analysis/checkpoint/checkpoint.h"
#include "runtime/report/answers/solution.h"

typedef struct {
    SolveRequest request;
    Solution solution;
    Gallery *gallery;
} Solved;

SolveRequest job_solve_request(Job *job, size_t usual) {
    Context *context = job->study.context;
    bool outcomes = job_truth(job, "outcomes");
    bool all = job_truth(job, "all");
    if (outcomes && all) {
        fail(context, "keep one of them", "%s asks for no moves, and %s for all",
             WORDING(context, "outcomes", NULL), WORDING(context, "all", NULL));
    }
    return (SolveRequest){outcomes, all ? SIZE_MAX : outcomes ? 0 : usual};
}

typedef struct {
    Job *job;
    Value game;
    Solved *solved;
} Solving;

static void solve_game(void *data) {
    const Solving *solving = data;
    Job *job = solving->job;
    solving->solved->solution =
        formulas_solve(job_formulas(job), job->study.pool, solving->game, solving->solved->request);
}

static Solved *solve(Job *job, SolveRequest request) {
    const char *path = job_text(job, "checkpoint");
    if (path != NULL) {
        study_take_copy(&job->study);
    }
    Solved *solved = POOL_NEW(job->study.pool, Solved);
    Value game = job_position(job);
    solved->request = request;
    checkpoint_run_game(&job->study, game, path, job->rendering != NULL, solve_game,
                        &(Solving){job, game, solved});
    solved->gallery = gallery_new(job->study.pool, job->study.store);
    gallery_add_solution(solved->gallery, &job->study, &solved->solution);
    return solved;
}

static void *ask_with_moves(Job *job) {
    return solve(job, job_solve_request(job, USUAL_MOVE_LIMIT));
}

static void *ask_without_moves(Job *job) {
    return solve(job, (SolveRequest){0});
}

static void render(const void *answer, const Rendering *to) {
    const Solved *solved = answer;
    if (to->format == FORMAT_JSON) {
        Arena arena = arena_new(to->pool);
        report_solution_json(to->out, &arena, solved->gallery, &solved->solution);
    } else {
        report_solution(to->out, to->pool, solved->gallery, &solved->solution, solved->request);
    }
}

const Question solve_question = {"solve", "position outcomes all checkpoint", .ask = ask_with_moves,
                                 .render = render};
const Question value_question = {"value", "position checkpoint", .ask = ask_without_moves,
                                 .render = render};
