/* sweep: the periods for many params or codes. merge: the rows that sweeps have left in files. */
#include "runtime/report/answers/sweep.h"

#include <string.h>

#include "runtime/api/game.h"
#include "runtime/text/ascii_fold.h"

static void read_shard(Job *job, SweepRequest *request) {
    const char *word = job_text(job, "shard");
    word = word != NULL ? fold_text(job->study.pool, word, strlen(word)) : "1/1";
    const char *slash = strchr(word, '/');
    if (slash == NULL || number_parse(word, (size_t)(slash - word), &request->shard) != NUMBER_OK ||
        number_parse(slash + 1, strlen(slash + 1), &request->shard_count) != NUMBER_OK ||
        request->shard < 1 || request->shard > request->shard_count) {
        fail(job->study.context, "write it like 2/8", "%s takes K/N with K from 1 to N, not `%s`",
             WORDING(job->study.context, "shard", NULL), word);
    }
}

/* What follows the prefix in the option's name, or NULL. */
static const char *name_after(Study *study, const Option *option, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(option->name, prefix, length) == 0
               ? pool_printf(study->pool, "%s", option->name + length)
               : NULL;
}

static void read_values(Job *job, SweepRequest *request) {
    Study *study = &job->study;
    int files = 0;
    for (const Option *option = NULL; (option = options_next(job->options, NULL, option));) {
        const char *given = name_after(study, option, "let.");
        if (given != NULL) {
            VEC_PUSH(study->pool, &request->givens.values,
                     (Given){given, option_value(study, &study->arena, option)});
        }
        SweepChoice choice = {.name = name_after(study, option, "param.")};
        if (choice.name == NULL) {
            continue;
        }
        if (option->type == OPTION_TYPED) {
            choice.typed = option->text;
            files += option->text[0] == '@';
        } else {
            choice.value = option_value(study, &study->arena, option);
        }
        VEC_PUSH(study->pool, &request->choices, choice);
    }
    study->layout.is_shared |= files > 1;
}

/* The game's own rules have been loaded already, and must not be taken for others. */
static const Loaded *own_rules(Job *job) {
    const Loaded *loaded = job->game->loaded;
    Context *context = job->study.context;
    if (loaded == NULL) {
        fail(
            context,
            pool_printf(job->study.pool, "load a game, or give %s", WORDING(context, "game", NULL)),
            "there are no rules");
    }
    size_t uses = 0;
    for (const Option *use = NULL; (use = options_next(job->options, "use", use)) != NULL;) {
        uses++;
    }
    bool may_compile = loaded->options.native != NATIVE_NEVER;
    const char *unmet = job_truth(job, "misere") && !is_misere_play(job->study.table) ? "misere"
                        : job_truth(job, "plain") && !loaded->options.plain           ? "plain"
                        : job_truth(job, "no_native") && may_compile                  ? "no_native"
                        : uses > loaded->options.load.used_count                      ? "use"
                                                                                      : NULL;
    if (unmet != NULL) {
        fail(context, "load the game with it", "%s cannot change rules that are loaded",
             WORDING(context, unmet, NULL));
    }
    Layout layout = job_layout(job);
    if (layout.has_skip || layout.is_ragged || job_text(job, "numbers") != NULL) {
        job->study.layout = layout;
    }
    return loaded;
}

/* Rules that are named here last only as long as the job. */
static const Loaded *named_rules(Job *job, const char *word, SweepRequest *request) {
    Loaded *loaded = loaded_new(job);
    const char *code = sweep_first_code(job->study.pool, word);
    request->pattern = code != NULL ? word : NULL;
    loaded_open(job, loaded, library_game(&loaded->library, code != NULL ? code : word), NULL);
    study_attach(&job->study, loaded->session);
    job->study.layout = loaded->layout;
    study_tell_pending(&job->study);
    return loaded;
}

/* CSV has no place for laws, so it does not wait for them. */
static void *conclude(Job *job, SweepResult result) {
    if (!result.is_shard && (job->rendering == NULL || job->rendering->format != FORMAT_CSV)) {
        sweep_find_laws(job->study.pool, &result);
    }
    return pool_copy(job->study.pool, &result, 1, sizeof result);
}

static void render(const void *answer, const Rendering *rendering) {
    if (rendering->format == FORMAT_CSV || rendering->format == FORMAT_LATEX) {
        report_sweep_gaps(rendering_remark(rendering), answer);
        output_flush(rendering->remarks);
    }
    report_sweep(rendering->out, answer, rendering->format);
}

typedef struct {
    Job *job;
    double seconds;
    void *answer;
} Sweeping;

static void sweep(void *data) {
    Sweeping *sweeping = data;
    Job *job = sweeping->job;
    SweepRequest request = {.query = job_text(job, "query"),
                            .to = job_bound(job),
                            .outcomes = job_truth(job, "outcomes"),
                            .path = job_text(job, "out"),
                            .threads = job->game->threads,
                            .seconds = sweeping->seconds};
    read_shard(job, &request);
    const char *word = job_text(job, "game");
    const Loaded *loaded = word != NULL ? named_rules(job, word, &request) : own_rules(job);
    request.library = &loaded->library;
    request.origin = loaded->options;
    request.has_set_params = loaded->has_set_params;
    read_values(job, &request);
    sweeping->answer = conclude(job, sweep_run(&job->study, &request));
    if (job->rendering != NULL) {
        render(sweeping->answer, job->rendering);
        output_add(job->rendering->out, job->rendering->format == FORMAT_JSON ? "\n" : "");
    }
}

/* The limit of time is for each game, and not for the whole. */
static void *ask_sweep(Job *job) {
    Context *context = job->study.context;
    Sweeping sweeping = {job, .seconds = context->budget->time_limit};
    context->budget->time_limit = 0;
    bool is_done = context_try(context, sweep, &sweeping);
    context->budget->time_limit = sweeping.seconds;
    if (!is_done) {
        context_rethrow(context);
    }
    return sweeping.answer;
}

static void tell_sweep(Job *job) {
    ask_sweep(job);
}

static void *ask_merge(Job *job) {
    VEC(const char *) paths = {0};
    for (const Option *file = NULL; (file = options_next(job->options, "file", file)) != NULL;) {
        VEC_PUSH(job->study.pool, &paths, option_text(&job->study, file));
    }
    return conclude(job, sweep_merge(job->study.pool, paths.items, paths.count));
}

const Question sweep_question = {
    .name = "sweep",
    .options = "game " LOAD_OPTIONS " param. query let. to outcomes shard out",
    .formats = FORMAT_BIT(FORMAT_CSV) | FORMAT_BIT(FORMAT_LATEX),
    .needs_no_rules = true,
    .ask = ask_sweep,
    .render = render,
    .tell = tell_sweep,
};

const Question merge_question = {
    .name = "merge",
    .options = "file",
    .formats = FORMAT_BIT(FORMAT_CSV) | FORMAT_BIT(FORMAT_LATEX),
    .needs_no_rules = true,
    .ask = ask_merge,
    .render = render,
};
