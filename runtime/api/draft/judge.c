/* Compiles a draft, and finds which edit is to blame if that fails. */
#include <string.h>

#include "runtime/api/draft/draft.h"
#include "runtime/report/diagnostic.h"

/* One try at compiling. What it makes lasts until the next, since messages point into it. */
typedef struct {
    Job *job;
    Draft *draft;
    const Library *files;
    const Source *file;
    Loaded *rules;
    Overlay *overlay;
} Compiling;

/* The rules get their own copy of the files, since a result may keep them after the draft. */
static void compile(void *data) {
    Compiling *trying = data;
    const Loaded *old = trying->draft->rules;
    Loaded *rules = trying->rules = loaded_new(trying->job);
    const Source *file = library_inherit(&rules->library, trying->files, trying->file);
    Overlay *overlay = trying->overlay = overlay_new(rules->pool, file, &trying->draft->edits);
    rules->typed = trying->job->study.typed = &overlay->typed;
    rules->file = file;
    rules->options.plain = old->options.plain;
    rules->options.native = old->options.native;
    loaded_open(trying->job, rules, &overlay->source, &overlay->pieces);
}

static Compiling compiling_of(Job *job, Draft *draft) {
    return (Compiling){job, draft, &draft->rules->library, .file = draft->overlay->file};
}

static void adopt(const Compiling *trying) {
    Draft *draft = trying->draft;
    *trying->job->study.pending = (Diagnostics){0};
    trying->rules->layout = draft->rules->layout;
    game_adopt(trying->job, trying->rules);
    loaded_release(draft->rules);
    draft->rules = loaded_hold(trying->rules);
    draft->overlay = trying->overlay;
    draft->is_stale = false;
    draft->params_taken = 0;
    draft_compact(draft);
    draft->settled = draft->edits.count;
}

void draft_begin_trial(Job *job, Draft *draft) {
    Compiling trying = compiling_of(job, draft);
    compile(&trying);
    game_adopt(job, trying.rules);
}

/* The file is compiled alone first, so that its own mistakes get the usual messages. */
void draft_reload(Job *job, Draft *draft) {
    Pool *pool = pool_new(job->study.pool);
    Loaded *alone = POOL_NEW(pool, Loaded);
    *alone = (Loaded){pool, .library = {.pool = pool}};
    const Source *file = draft->overlay->file;
    if (draft_has_file(draft)) {
        file = library_game(&alone->library, pool_printf(pool, "%s", file->name));
    }
    loaded_open(job, alone, file, NULL);
    study_tell_pending(&job->study);
    Compiling trying = {job, draft, &alone->library, .file = file};
    compile(&trying);
    adopt(&trying);
}

/* The pending edit in which a place lies, or NO_EDIT. */
static size_t pending_at(const Compiling *trying, Span span) {
    const Overlay *overlay = trying->overlay;
    for (size_t i = 0; span.source == &overlay->typed && i < overlay->statements.count; i++) {
        const OverlayItem *item = &overlay->statements.items[i];
        if (!item->is_gone && item->edit != NO_EDIT && item->edit >= trying->draft->settled &&
            item->span.start <= span.start && span.start <= item->span.end) {
            return item->edit;
        }
    }
    return NO_EDIT;
}

/* The rules below a position must not fall to the one above it. */
static void remove_edit(Draft *draft, size_t index) {
    Edits *edits = &draft->edits;
    Edit *edit = &edits->items[index];
    bool is_position = edit->key.role == ROLE_POSITION && !edit->is_forgetting;
    size_t next = index + 1;
    for (; is_position && next < edits->count && edits->items[next].key.role != ROLE_POSITION;
         next++) {
        edits->items[next].key.owner = "";
    }
    draft->position_is_lost |= is_position && next == edits->count;
    pool_free(edit->pool);
    memmove(edit, edit + 1, (--edits->count - index) * sizeof *edit);
}

static void refuse(const Compiling *trying, size_t index, const Diagnostic *error) {
    Job *job = trying->job;
    if (job->rendering != NULL && job->rendering->format == FORMAT_JSON) {
        grundy_problem problem = problem_of(trying->rules->pool, GRUNDY_BAD_INPUT, error, 0);
        report_failure_json(job->rendering->out, &problem);
    }
    study_tell(&job->study, error);
    study_set_status(&job->study, GRUNDY_BAD_INPUT);
    remove_edit(trying->draft, index);
}

/* An error that lies in no pending edit is laid to one that it names, or else to the last. If the
 * compiler did not report it, it came from reading a file, for a `use`. */
static void refuse_a_cause(const Compiling *trying, Diagnostic error, bool is_reported) {
    const Draft *draft = trying->draft;
    Pool *pool = trying->rules->pool;
    size_t cause = draft->edits.count - 1;
    for (size_t i = draft->settled; i < draft->edits.count; i++) {
        StatementKey key = draft->edits.items[i].key;
        bool is_named = strstr(error.message, pool_printf(pool, "`%s`", key.name)) != NULL;
        cause = (is_reported ? is_named : key.role == ROLE_USE) ? i : cause;
    }
    const Edit *edit = &draft->edits.items[cause];
    error.detail = pool_printf(pool, "so `%.*s` %s", (int)strcspn(edit->text, "\n"), edit->text,
                               edit->is_forgetting ? "is kept" : "is refused");
    refuse(trying, cause, &error);
}

/* Refuses the edit that is most plainly at fault. Returns false if it may as well wait. */
static bool refuse_one(const Compiling *trying, Judgement judgement) {
    Study *study = &trying->job->study;
    Diagnostic error = diagnostic_of_error(&study->context->error);
    if (study->context->error.kind != ERROR_REPORTED) {
        refuse_a_cause(trying, error, false);
        return true;
    }
    size_t lacking = NO_EDIT;
    for (size_t i = 0; i < study->pending->count; i++) {
        const Diagnostic *found = &study->pending->items[i];
        size_t edit = found->is_warning ? NO_EDIT : pending_at(trying, found->span);
        if (edit != NO_EDIT && !found->lacks_a_name) {
            refuse(trying, edit, found);
            return true;
        }
        error = edit < lacking ? *found : error;
        lacking = edit < lacking ? edit : lacking;
    }
    if (judgement == JUDGE_ALOUD) {
        error.is_warning = true;
        error.detail = "what you typed waits: put this right before the next query, or it is "
                       "refused";
        study_tell(study, &error);
    } else if (judgement == JUDGE_FINALLY && lacking != NO_EDIT) {
        refuse(trying, lacking, &error);
    } else if (judgement == JUDGE_FINALLY) {
        refuse_a_cause(trying, error, true);
    }
    return judgement == JUDGE_FINALLY;
}

/* A person who retypes a position, to change its condition, may not expect to lose its moves. */
static void mention_lost_rules(const Compiling *trying) {
    const Overlay *old = trying->draft->overlay;
    const Overlay *fresh = trying->overlay;
    for (size_t i = 0; i < old->statements.count; i++) {
        const OverlayItem *rule = &old->statements.items[i];
        if (rule->is_gone || rule->key.role != ROLE_RULE || overlay_find(fresh, rule->key)) {
            continue;
        }
        const OverlayItem *owner =
            overlay_find(fresh, (StatementKey){ROLE_POSITION, rule->key.owner, ""});
        if (owner != NULL && owner->edit != NO_EDIT && owner->edit >= trying->draft->settled) {
            study_tell(&trying->job->study,
                       &(Diagnostic){true, owner->span,
                                     "this replaces a position, and its moves go with it",
                                     .hint = "type them again, or `undo`"});
            return;
        }
    }
}

static void tell_new_warnings(const Compiling *trying, Judgement judgement) {
    Study *study = &trying->job->study;
    if (judgement == JUDGE_ALOUD) {
        mention_lost_rules(trying);
    }
    for (size_t i = 0; i < study->pending->count; i++) {
        if (pending_at(trying, study->pending->items[i].span) != NO_EDIT) {
            study_tell(study, &study->pending->items[i]);
        }
    }
}

/* Old results give way to new statements; a statement that is too much by itself is dropped. */
static void make_room(Job *job, Draft *draft, bool has_tried) {
    Context *context = job->study.context;
    if (context->error.kind == ERROR_LIMIT && !has_tried) {
        context_try_unlimited(context, draft_forget_results, job->game);
        return;
    }
    if (context->error.kind == ERROR_LIMIT && draft->edits.count > draft->settled) {
        remove_edit(draft, draft->edits.count - 1);
    }
    *job->study.pending = (Diagnostics){0};
    context_rethrow(context);
}

void draft_judge(Job *job, Draft *draft, Judgement judgement) {
    Context *context = job->study.context;
    bool goes_on = judgement != JUDGE_LATER;
    bool has_made_room = false;
    study_tell_pending(&job->study);
    while (goes_on && (draft->settled < draft->edits.count || draft->is_stale)) {
        Compiling trying = compiling_of(job, draft);
        if (context_try(context, compile, &trying)) {
            tell_new_warnings(&trying, judgement);
            adopt(&trying);
        } else if (context->error.kind > ERROR_REPORTED) {
            make_room(job, draft, has_made_room);
            has_made_room = true;
        } else if (draft->edits.count == 0) {
            context_rethrow(context);
        } else if (draft->settled == draft->edits.count) {
            draft->settled--; /* it needed one that has been taken back */
        } else {
            goes_on = refuse_one(&trying, judgement);
        }
    }
    draft->position_is_lost &= judgement != JUDGE_FINALLY;
    *job->study.pending = (Diagnostics){0};
    job->study.typed = draft->rules->typed;
}
