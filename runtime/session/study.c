#include "runtime/session/study.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "runtime/position/kind.h"

void study_attach(Study *study, Session *session) {
    study->session = session;
    study->source = session_source(session);
    study->table = session_table(session);
    study->store = session_store(session);
    session_keep_queries_in(session, study->pool);
}

void study_take_copy(Study *study) {
    study_attach(study, session_copy(study->session, study->pool, study->pending));
}

const Kind *study_main_kind(Study *study) {
    if (study->table->main_kind == NULL) {
        fail(study->context, "add a line such as `position heap(n)`, or ask about an expression",
             "%s declares no position", study->source->name);
    }
    return study->table->main_kind;
}

const Kind *study_kind_for_numbers(Study *study) {
    study_main_kind(study);
    return kind_for_numbers(study->table);
}

const Query *study_compile(Study *study, const char *text) {
    const Source *line = study->reading != NULL ? &study->reading->line : NULL;
    bool is_the_line = line != NULL && line->text != NULL && strcmp(line->text, text) == 0;
    const Query *query =
        session_compile(study->session, is_the_line ? line->name : "<query>", text, &study->givens);
    study_tell_pending(study);
    return query;
}

static bool is_on_input(const Study *study, Span span) {
    return study->reading != NULL && span.source != NULL && span.source != study->typed &&
           strcmp(span.source->name, study->reading->line.name) == 0;
}

static Notice notice_of(const Study *study, grundy_status code, const Diagnostic *diagnostic) {
    return (Notice){diagnostic->is_warning ? GRUNDY_OK : code, *diagnostic,
                    is_on_input(study, diagnostic->span) ? study->reading->number - 1 : 0};
}

static void tell(Study *study, Notice notice) {
    if (study->listen != NULL) {
        study->listen(study->listener, &notice);
    }
}

void study_tell(Study *study, const Diagnostic *diagnostic) {
    tell(study, notice_of(study, GRUNDY_BAD_INPUT, diagnostic));
}

void study_tell_pending(Study *study) {
    size_t count = study->pending->count;
    study->pending->count = 0;
    for (size_t i = 0; i < count; i++) {
        study_tell(study, &study->pending->items[i]);
    }
}

void study_warn_of_error(Study *study) {
    Error error = study->context->error;
    Diagnostic warning = diagnostic_of_error(&error);
    warning.is_warning = true;
    study_tell(study, &warning);
}

/* Ties an error to the line of input that led to it. */
static void place_on_input(const Study *study, Error *error) {
    const LineReader *reader = study->reading;
    if (reader == NULL || reader->line.text == NULL || is_on_input(study, error->span)) {
        return;
    }
    if (error->span.source == NULL) {
        error->span = lines_span(reader);
        return;
    }
    size_t used = strlen(error->detail);
    snprintf(error->detail + used, sizeof error->detail - used, "%sasked on line %" PRId64 " of %s",
             used > 0 ? "\n" : "", reader->number, reader->line.name);
}

static grundy_status code_of(const Error *error) {
    return error->code != GRUNDY_OK     ? error->code
           : error->kind == ERROR_LIMIT ? GRUNDY_LIMIT
                                        : GRUNDY_BAD_INPUT;
}

static Diagnostic *first_pending_error(const Study *study) {
    for (size_t i = 0; i < study->pending->count; i++) {
        if (!study->pending->items[i].is_warning) {
            return &study->pending->items[i];
        }
    }
    return NULL;
}

typedef struct {
    Study *study;
    void (*first)(void *listener, const Notice *notice);
} Telling;

static void tell_failure(void *data) {
    const Telling *telling = data;
    Study *study = telling->study;
    Error error = study->context->error;
    if (error.kind != ERROR_INTERRUPTED) {
        place_on_input(study, &error);
    }
    Diagnostic failure = diagnostic_of_error(&error);
    Diagnostic *listed = error.kind == ERROR_REPORTED ? first_pending_error(study) : NULL;
    if (listed != NULL && study->typed != NULL) {
        listed->detail = failure.detail; /* the line that asked */
    }
    Notice notice = notice_of(study, code_of(&error), listed != NULL ? listed : &failure);
    if (telling->first != NULL) {
        telling->first(study->listener, &notice);
    }
    study_tell_pending(study);
    if (listed == NULL) {
        tell(study, notice);
    }
}

bool study_tell_failure(Study *study, void (*first)(void *listener, const Notice *notice)) {
    study_set_status(study, code_of(&study->context->error));
    return context_try_unlimited(study->context, tell_failure, &(Telling){study, first});
}
