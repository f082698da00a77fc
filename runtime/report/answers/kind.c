#include "runtime/report/answers/kind.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/report/answers/period.h"
#include "runtime/report/diagnostic.h"
#include "runtime/report/json.h"
#include "runtime/text/display.h"

const char *convention_name(const Table *table) {
    static const char *const names[] = {
        [PLAY_NORMAL] = "normal play",   [PLAY_MISERE] = "misère play",
        [PLAY_LOOPY] = "loopy play",     [PLAY_LOOPY_MISERE] = "loopy misère play",
        [PLAY_SCORING] = "scoring play",
    };
    return names[table->convention];
}

static void add_indented(Output *output, const char *text, size_t length, int indent) {
    for (size_t at = 0; at < length;) {
        size_t end = at;
        while (end < length && text[end] != '\n' && text[end] != '\r') {
            end++;
        }
        if (end > at) {
            output_spaces(output, indent);
            display_add(&output->text, text + at, end - at);
            output_byte(output, '\n');
        }
        at = end + 1;
    }
}

static void add_place(Output *output, Span span) {
    if (span.source != NULL) {
        output_add(output, " (");
        output_styled(output, STYLE_PLAIN, span.source->name);
        OUTPUT_PRINTF(output, ":%" PRId64 ")", span_place(span).line);
    }
    output_byte(output, '\n');
}

static void add_code(Output *output, const char *code) {
    output_style(output, STYLE_DIM);
    add_indented(output, code, strlen(code), 6);
    output_style(output, STYLE_PLAIN);
}

static void add_statement(Output *output, const char *title, Span span) {
    OUTPUT_PRINTF(output, "\n  %s", title);
    add_place(output, span);
    if (span.source != NULL) {
        add_indented(output, span.source->text + span.start, span.end - span.start, 4);
    }
}

static void add_plan(Output *output, const PlanReport *plan, const char *indent) {
    OUTPUT_PRINTF(output, "%ssolver:  %s\n", indent, plan->solver);
    if (plan->reason != NULL) {
        OUTPUT_PRINTF(output, "%sbecause: ", indent);
        output_styled(output, STYLE_PLAIN, plan->reason);
        add_place(output, plan->reason_span);
    }
    if (plan->theorem != NULL) {
        output_add(output, "  periods: provable by the ");
        report_theorem(output, plan->theorem);
        output_byte(output, '\n');
    }
}

static const char *backend_name(const Backend *backend) {
    return backend->is_native ? "native" : "bytecode";
}

static void add_backend(Output *output, const Backend *backend) {
    OUTPUT_PRINTF(output, "  backend: %s, since %s", backend_name(backend), backend->reason);
    Span span = backend->span;
    add_place(output, span);
    if (span.source != NULL) {
        add_indented(output, span.source->text + span.start, span.end - span.start, 4);
    }
}

static const char *likeness_in_words(const Kind *kind) {
    static const char *const of_boards[] = {
        [LIKENESS_NONE] = "none",
        [LIKENESS_SHIFTED] = "boards that differ by a shift",
        [LIKENESS_MIRRORED] = "boards that differ by a shift or a flip",
        [LIKENESS_FULL] = "boards that differ by a shift, a flip or a turn",
    };
    if (kind->likeness == LIKENESS_NONE || !kind_has_field(kind, FIELD_GRAPH)) {
        return of_boards[kind->likeness];
    }
    return kind_has_field(kind, FIELD_BOARD)
               ? "boards that differ by a shift, a flip or a turn, and isomorphic graphs"
               : "isomorphic graphs";
}

static void add_likeness(Output *output, const Kind *kind) {
    Span span = kind->obstacle;
    OUTPUT_PRINTF(output, "  twins:   %s%s", likeness_in_words(kind),
                  span.source == NULL               ? ""
                  : kind->likeness == LIKENESS_NONE ? ", since this may tell them apart"
                                                    : ", since this may tell others apart");
    add_place(output, span);
    if (span.source != NULL) {
        add_indented(output, span.source->text + span.start, span.end - span.start, 4);
    }
}

void report_kind(Output *output, Pool *pool, const CompiledKind *compiled) {
    const Kind *kind = compiled->kind;
    output_add(output, "position ");
    output_styled(output, STYLE_BOLD, kind_signature(pool, kind, true));
    add_place(output, kind->span);
    add_plan(output, &compiled->plan, "  ");
    add_backend(output, &compiled->backend);
    if (kind_has_figure(kind)) {
        add_likeness(output, kind);
    }
    if (compiled->guard_code != NULL) {
        output_add(output, "\n  legal if\n");
        add_code(output, compiled->guard_code);
    }
    for (size_t i = 0; i < kind->rule_count; i++) {
        add_statement(output, pool_printf(pool, "rule %zu", i + 1), kind->rules[i].span);
        add_plan(output, &compiled->plan.rules[i], "    ");
        add_code(output, compiled->rule_code[i]);
    }
    for (size_t i = 0; i < kind->symmetry_count; i++) {
        add_statement(output, "symmetry", kind->symmetries[i].span);
    }
    if (kind->sg_formula.function != NULL) {
        add_statement(output, "formula", kind->sg_formula.span);
    }
    if (kind->losing_formula.function != NULL) {
        add_statement(output, "formula", kind->losing_formula.span);
    }
}

static void add_fields_json(Output *output, const Kind *kind) {
    json_key(output, "fields");
    output_byte(output, '[');
    for (size_t i = 0; i < kind->field_count; i++) {
        json_item(output);
        output_byte(output, '{');
        json_string_member(output, "name", kind->fields[i].name);
        json_string_member(output, "type", field_type_name(kind->fields[i].type));
        json_truth_member(output, "signed", kind->fields[i].is_signed);
        output_byte(output, '}');
    }
    output_byte(output, ']');
}

static void add_source_json(Output *output, Span span) {
    json_string_member(output, "file", span.source->name);
    json_integer_member(output, "line", span_place(span).line);
    json_key(output, "source");
    json_bytes(output, span.source->text + span.start, span.end - span.start);
}

static void add_rule_json(Output *output, Span span, const PlanReport *plan, const char *code) {
    output_byte(output, '{');
    if (span.source != NULL) {
        add_source_json(output, span);
    }
    json_string_member(output, "solver", plan->solver);
    json_string_member(output, "reason", plan->reason);
    json_string_member(output, "bytecode", code);
    output_byte(output, '}');
}

static void add_backend_json(Output *output, const Backend *backend) {
    const Source *source = backend->span.source;
    json_string_member(output, "backend", backend_name(backend));
    json_string_member(output, "backend_reason", backend->reason);
    json_string_member(output, "backend_file", source != NULL ? source->name : NULL);
    json_optional_member(output, "backend_line", source != NULL,
                         source != NULL ? span_place(backend->span).line : 0);
}

static void add_likeness_json(Output *output, const Kind *kind) {
    static const char *const names[] = {[LIKENESS_NONE] = "none",
                                        [LIKENESS_SHIFTED] = "shifted",
                                        [LIKENESS_MIRRORED] = "mirrored",
                                        [LIKENESS_FULL] = "full"};
    Span span = kind->obstacle;
    json_string_member(output, "likeness", kind_has_figure(kind) ? names[kind->likeness] : NULL);
    json_key(output, "likeness_obstacle");
    if (span.source == NULL) {
        output_add(output, "null");
        return;
    }
    output_byte(output, '{');
    add_source_json(output, span);
    output_byte(output, '}');
}

void report_kind_json(Output *output, const CompiledKind *compiled) {
    const Kind *kind = compiled->kind;
    output_byte(output, '{');
    json_string_member(output, "name", kind->name);
    add_fields_json(output, kind);
    json_string_member(output, "solver", compiled->plan.solver);
    json_string_member(output, "reason", compiled->plan.reason);
    json_string_member(output, "theorem", compiled->plan.theorem);
    add_backend_json(output, &compiled->backend);
    add_likeness_json(output, kind);
    json_string_member(output, "guard", compiled->guard_code);
    json_key(output, "rules");
    output_byte(output, '[');
    for (size_t i = 0; i < kind->rule_count; i++) {
        json_item(output);
        add_rule_json(output, kind->rules[i].span, &compiled->plan.rules[i],
                      compiled->rule_code[i]);
    }
    output_add(output, "]}");
}
