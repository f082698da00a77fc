/* Changing the rules a statement at a time, trying them under other options, and their text. */
#include <string.h>

#include "runtime/api/draft/draft.h"
#include "runtime/report/json.h"
#include "runtime/text/display.h"

/* A text, under the name that it has in JSON. It is empty if there is nothing to say. */
typedef struct {
    const char *key;
    Text text;
} Said;

static Said *said_new(Job *job, const char *key) {
    return pool_copy(job->study.pool, &(Said){key, text_new(job->study.pool)}, 1, sizeof(Said));
}

static void render(const void *answer, const Rendering *to) {
    const Said *said = answer;
    const char *text = said->text.bytes.items;
    size_t count = said->text.bytes.count;
    if (to->format == FORMAT_JSON) {
        output_byte(to->out, '{');
        json_key(to->out, said->key);
        json_bytes(to->out, count > 0 ? text : "", count);
        output_byte(to->out, '}');
        return;
    }
    for (size_t at = 0, length = 0; at < count; at += length + 1) {
        const char *end = memchr(text + at, '\n', count - at);
        length = end != NULL ? (size_t)(end - text) - at : count - at;
        display_add(&to->out->text, text + at, length);
        output_byte(to->out, '\n');
    }
}

/* Adds a line to the message: some words, and the start of a statement. */
static void say(Said *said, const char *words, const char *statement) {
    int length = (int)strcspn(statement, "\r\n");
    text_printf(&said->text, "%s%s%.*s%s", said->text.bytes.count > 0 ? "\n" : "", words, length,
                statement, statement[length] != '\0' ? " ..." : "");
}

static void say_of_file(Job *job, Said *said, const char *words) {
    say(said, words, pool_printf(job->study.pool, "%s.", job->study.source->name));
}

static void undo(Job *job, Draft *draft, Said *said) {
    draft->position_is_lost = false;
    if (draft->edits.count == 0 && draft->earlier != NULL) {
        draft_go_back(job);
        say_of_file(job, said, "Back to ");
        return;
    }
    if (draft->edits.count <= draft->permanent) {
        fail(job->study.context, "`forget NAME` removes any definition",
             "there is nothing to undo");
    }
    const Edit *last = &draft->edits.items[draft->edits.count - 1];
    say(said, last->is_forgetting ? "Restored: " : "Undone: ", last->text);
    draft_truncate(draft, draft->edits.count - 1);
}

/* The words must take in the whole of its keyword. */
static const OverlayItem *statement_starting(Study *study, const Overlay *overlay,
                                             const char *start) {
    const OverlayItem *found = NULL;
    bool is_shared = false;
    for (size_t i = 0; i < overlay->statements.count && *start != '\0'; i++) {
        const OverlayItem *item = &overlay->statements.items[i];
        const char *text = item->is_gone ? "" : span_copy(study->pool, item->span);
        if (strcmp(text, start) == 0) {
            return item;
        }
        if (strncmp(text, start, strlen(start)) == 0 &&
            strspn(text, "abcdefghijklmnopqrstuvwxyz") <= strlen(start)) {
            is_shared = found != NULL;
            found = item;
        }
    }
    if (found == NULL || is_shared) {
        fail(study->context, "give a name, or enough of a statement as it is listed",
             is_shared ? "several statements start with `%s`" : "there is no `%s` to forget",
             start);
    }
    return found;
}

static void forget(Job *job, Draft *draft, Said *said, const char *what, int64_t line) {
    const OverlayItem *item =
        overlay_find(draft->overlay, (StatementKey){ROLE_DEFINITION, what, ""});
    item = item != NULL ? item : statement_starting(&job->study, draft->overlay, what);
    const char *text = span_copy(job->study.pool, item->span);
    const Loaded *before = draft->rules;
    job->study.reading = NULL;
    draft_push(draft, (Edit){.key = item->key, .text = text, .is_forgetting = true, .line = line});
    draft_judge(job, draft, JUDGE_FINALLY);
    if (draft->rules != before) {
        say(said, "Forgotten: ", text);
    }
}

/* It names what was typed over the file's own statements, since editing those has no effect. */
static void reload(Job *job, Draft *draft, Said *said) {
    job->study.reading = NULL;
    draft_reload(job, draft);
    say_of_file(job, said, "Reloaded ");
    for (size_t i = 0; i < draft->overlay->statements.count; i++) {
        const OverlayItem *item = &draft->overlay->statements.items[i];
        if (!item->is_gone && item->edit != NO_EDIT && item->lead.source != NULL) {
            say(said, "What you typed still replaces the file's: ",
                span_copy(job->study.pool, item->span));
        }
    }
}

static void add_text(Job *job, Draft *draft, const char *text, int64_t line) {
    size_t count = draft->edits.count;
    while (job_truth(job, "again") && count > draft->permanent &&
           draft->edits.items[count - 1].line >= line) {
        count--;
    }
    draft_truncate(draft, count);
    draft_add(job, draft, &(Source){"<stdin>", text, strlen(text)}, line);
}

static int64_t next_line(const Draft *draft) {
    const Edit *last = draft->edits.count > 0 ? &draft->edits.items[draft->edits.count - 1] : NULL;
    int64_t line = last != NULL ? last->line + 1 : 1;
    for (const char *at = last != NULL ? last->text : ""; *at != '\0'; at++) {
        line += *at == '\n';
    }
    return line;
}

static void *edit(Job *job) {
    static const char *const judgements[] = {"finally", "so_far", "aloud", "later", NULL};
    Judgement judgement = options_choice(&job->study, job->options, "judge", judgements);
    const char *text = job_text(job, "text");
    const char *forgotten = job_text(job, "forget");
    Said *said = said_new(job, "message");
    const Draft *before = job->game->draft;
    Draft *draft = draft_of(job);
    int64_t line = job_count(job, "line_number", 0, LAST_LINE, next_line(draft));
    if (before != NULL && draft != before) {
        say_of_file(job, said, "Loaded ");
        text_add(&said->text,
                 before->edits.count > 0 ? " `undo` goes back to what you had typed." : "");
    }
    if (job_truth(job, "undo")) {
        draft_judge(job, draft, JUDGE_SO_FAR);
        undo(job, draft, said);
        draft = job->game->draft;
    }
    if (job_truth(job, "reload")) {
        draft_judge(job, draft, JUDGE_FINALLY);
        reload(job, draft, said);
    }
    if (forgotten != NULL) {
        draft_judge(job, draft, JUDGE_FINALLY);
        forget(job, draft, said, forgotten, line);
    }
    if (text != NULL) {
        add_text(job, draft, text, line);
    }
    draft_judge(job, draft, judgement);
    return said;
}

/* An edit that has nothing to say writes nothing, even in JSON. */
static void tell_edit(Job *job) {
    const Said *said = edit(job);
    if (said->text.bytes.count > 0) {
        render(said, job->rendering);
        output_add(job->rendering->out, job->rendering->format == FORMAT_JSON ? "\n" : "");
    }
}

static Draft *judged_draft(Job *job) {
    Draft *draft = draft_of(job);
    draft_judge(job, draft, JUDGE_FINALLY);
    return draft;
}

/* The draft is judged without the options, which are for the copy alone. */
static void *begin_trial(Job *job) {
    const grundy_options *options = job->options;
    job->options = NULL;
    Draft *draft = judged_draft(job);
    job->options = options;
    draft_begin_trial(job, draft);
    return said_new(job, "message");
}

static void *give_source(Job *job) {
    Draft *draft = judged_draft(job);
    const char *path = job_text(job, "output");
    Said *said = said_new(job, path != NULL ? "message" : "source");
    if (path == NULL) {
        text_add(&said->text, draft->overlay->source.text);
    } else {
        draft_save(job, draft, path, job_truth(job, "force"));
        text_printf(&said->text, "Saved %s.", path);
    }
    return said;
}

const Question edit_question = {"edit", "text again forget undo reload judge", .ask = edit,
                                .render = render, .tell = tell_edit};
const Question trial_question = {"trial", LOAD_OPTIONS, .ask = begin_trial, .render = render};
const Question source_question = {"source", "output force", .ask = give_source, .render = render};
