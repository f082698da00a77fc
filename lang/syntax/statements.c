/* Adds each parsed statement to its module, or to the position above it. */
#include <string.h>

#include "lang/check/code.h"
#include "lang/syntax/syntax.h"
#include "runtime/text/ascii_fold.h"
#include "runtime/text/spelling.h"

static bool declare(Parser *parser, Symbol symbol, Span span) {
    const Symbol *earlier = scope_find(&parser->module->scope, symbol.name);
    if (earlier != NULL) {
        diagnose_error(parser->reporter, span, "rename one of them",
                       "`%s` is already declared on line %d", symbol.name,
                       diagnose_line(symbol_span(earlier)));
        return false;
    }
    scope_add(parser->pool, &parser->module->scope, symbol);
    return true;
}

static Definition *add_definition(Parser *parser, Span name, Locals parameters, Node *body) {
    Definition *definition = POOL_NEW(parser->pool, Definition);
    *definition = (Definition){.name = literal_name(parser, name),
                               .span = name,
                               .is_constant = parameters.count == 0,
                               .parameters = parameters,
                               .body = body,
                               .scope = parser->module};
    declare(parser, (Symbol){.name = definition->name, .definition = definition}, name);
    VEC_PUSH(parser->pool, &parser->module->definitions, definition);
    return definition;
}

/* The grammar takes any clauses after a def or a formula, for the sake of this message. */
static Node *with_wheres(Parser *parser, const char *statement, Node *body, Clauses clauses) {
    if (clauses.count == 0) {
        return body;
    }
    for (size_t i = 0; i < clauses.count; i++) {
        const Clause *clause = &clauses.items[i];
        if (clause->type != CLAUSE_WHERE) {
            diagnose_error(parser->reporter, clause->span,
                           clause->type == CLAUSE_FOR ? "a list is written `[x for x in xs]`"
                                                      : "a choice is written `if c then x else y`",
                           "a %s has one value, so its only clause is `where`", statement);
            return tree_stand_in(parser, body->span);
        }
    }
    Span span = span_join(body->span, clauses.items[clauses.count - 1].span);
    return tree_with_clauses(parser, NODE_WHERE, span, body, clauses);
}

void statement_param(Parser *parser, Span name, Node *value) {
    add_definition(parser, name, (Locals){0}, value)->is_param = true;
}

void statement_def(Parser *parser, Span name, Locals parameters, Node *body, Clauses clauses) {
    add_definition(parser, name, parameters, with_wheres(parser, "def", body, clauses));
}

UseSettings statement_add_setting(Parser *parser, UseSettings settings, Span name, Node *value) {
    VEC_PUSH(parser->pool, &settings, (UseSetting){literal_name(parser, name), name, value});
    return settings;
}

void statement_use(Parser *parser, Span target, UseSettings settings) {
    Use use = {.span = target, .settings = settings};
    use.is_path =
        folded_is(fold_at(target.source->text + target.start, target.end - target.start), '"');
    use.target = use.is_path ? literal_string(parser, target) : literal_name(parser, target);
    VEC_PUSH(parser->pool, &parser->module->uses, use);
}

/* Returns false if the word names no type. */
static bool read_field_type(Parser *parser, Span span, Field *field) {
    static const char *const NAMES[] = {
        [FIELD_BOOL] = "bool",  [FIELD_LIST] = "list", [FIELD_BAG] = "bag",
        [FIELD_TEXT] = "text",  [FIELD_GAME] = "game", [FIELD_BOARD] = "board",
        [FIELD_GRAPH] = "graph"};
    const char *word = literal_name(parser, span);
    Spelling spelling = spelling_begin(word);
    for (FieldType type = FIELD_BOOL; type <= FIELD_GRAPH; type++) {
        if (strcmp(word, NAMES[type]) == 0) {
            field->type = type;
            return true;
        }
        spelling_offer(&spelling, NAMES[type]);
    }
    if (!field->is_signed) {
        spelling_offer(&spelling, "signed");
    }
    diagnose_error(parser->reporter, span,
                   spelling_hint(parser->scratch, &spelling,
                                 "a whole number needs no type; the others are bool, list, bag, "
                                 "text, game, board and graph"),
                   "`%s` is not a type of field", word);
    return false;
}

/* Reads the words after the colon, ["signed"] [type], and returns what the field will hold. */
static StaticType read_field_words(Parser *parser, Span first, Span second, Field *field) {
    static const StaticType HELD[] = {
        [FIELD_NUMBER] = TYPE_INTEGER, [FIELD_BOOL] = TYPE_TRUTH, [FIELD_LIST] = TYPE_LIST,
        [FIELD_BAG] = TYPE_LIST,       [FIELD_TEXT] = TYPE_LIST,  [FIELD_GAME] = TYPE_GAME,
        [FIELD_BOARD] = TYPE_BOARD,    [FIELD_GRAPH] = TYPE_GRAPH};
    field->is_signed = first.source != NULL && strcmp(literal_name(parser, first), "signed") == 0;
    Span type = field->is_signed ? second : first;
    if (type.source != NULL && !read_field_type(parser, type, field)) {
        return TYPE_UNKNOWN;
    }
    if (!field->is_signed && second.source != NULL) {
        diagnose_error(parser->reporter, second,
                       "`signed` goes before the type, and a comma between two fields",
                       "a field has one type");
    }
    return HELD[field->type];
}

KindNode *statement_add_field(Parser *parser, KindNode *kind, Span name, Span first, Span second) {
    kind = kind != NULL ? kind : POOL_NEW(parser->pool, KindNode);
    if (kind->fields.count == MAX_FIELDS) {
        diagnose_error(parser->reporter, name, "keep several numbers in one field: `xs: list`",
                       "a position has at most %d fields", MAX_FIELDS);
        diagnose_stop(parser->reporter);
    }
    kind->field_names = tree_add_local(parser, kind->field_names, name);
    Local *local = kind->field_names.items[kind->fields.count];
    Field field = {.name = local->name};
    local->type = read_field_words(parser, first, second, &field);
    VEC_PUSH(parser->pool, &kind->fields, field);
    return kind;
}

void statement_position(Parser *parser, Span name, KindNode *kind, Node *guard) {
    kind = kind != NULL ? kind : POOL_NEW(parser->pool, KindNode);
    kind->name = literal_name(parser, name);
    kind->span = name;
    kind->guard = guard;
    parser->kind = kind;
    parser->kind_is_lost = !declare(parser, (Symbol){.name = kind->name, .kind = kind}, name);
    if (!parser->kind_is_lost) {
        VEC_PUSH(parser->pool, &parser->module->kinds, kind);
    }
}

/* The position that a statement belongs to, or NULL if the statement has to be dropped. */
static KindNode *kind_above(Parser *parser, Span keyword) {
    if (parser->kind == NULL && !parser->kind_is_lost) {
        diagnose_error(parser->reporter, keyword, "declare one first, such as `position heap(n)`",
                       "this `%s` has no `position` above it", literal_name(parser, keyword));
        parser->kind_is_lost = true;
    }
    return parser->kind_is_lost ? NULL : parser->kind;
}

void statement_move(Parser *parser, Span span, Span label, Node *result, Node *score,
                    Clauses clauses) {
    MoveNode *move = POOL_NEW(parser->pool, MoveNode);
    *move = (MoveNode){.span = span, .result = result, .score = score, .clauses = clauses};
    if (label.source != NULL) {
        literal_label(parser, label, move);
    }
    if (score != NULL && parser->module->scores.source == NULL) {
        parser->module->scores = score->span;
    }
    KindNode *kind = kind_above(parser, (Span){span.source, span.start, span.start + 4});
    if (kind != NULL) {
        VEC_PUSH(parser->pool, &kind->moves, move);
    }
}

void statement_code(Parser *parser, Span keyword, Span code) {
    KindNode *kind = kind_above(parser, keyword);
    if (kind != NULL) {
        code_expand(parser->pool, parser->reporter, kind, code);
    }
}

void statement_symmetry(Parser *parser, Span keyword, QueryNode *symmetry) {
    KindNode *kind = kind_above(parser, keyword);
    if (kind != NULL) {
        VEC_PUSH(parser->pool, &kind->symmetries, symmetry);
    }
}

void statement_formula(Parser *parser, Span keyword, Span name, Node *body, Clauses clauses) {
    KindNode *kind = kind_above(parser, keyword);
    const char *word = literal_name(parser, name);
    bool is_sg = strcmp(word, "sg") == 0;
    if (!is_sg && strcmp(word, "losing") != 0) {
        Spelling spelling = spelling_begin(word);
        spelling_offer(&spelling, "sg");
        spelling_offer(&spelling, "losing");
        diagnose_error(parser->reporter, name,
                       spelling_hint(parser->scratch, &spelling,
                                     "write `formula sg = ...` or `formula losing = ...`"),
                       "a formula gives `sg` or `losing`, not `%s`", word);
    } else if (kind != NULL) {
        Node **formula = is_sg ? &kind->sg_formula : &kind->losing_formula;
        if (*formula != NULL) {
            diagnose_error(parser->reporter, name, "keep one, and state the other as a claim",
                           "`%s` already has a formula for `%s` on line %d", kind->name, word,
                           diagnose_line((*formula)->span));
        }
        *formula = with_wheres(parser, "formula", body, clauses);
    }
}

/* With a `for` or an `if`, it shows the list of its values, as if it stood in brackets. */
void statement_show(Parser *parser, Span span, Span keyword, Node *body, Clauses clauses) {
    KindNode *kind = kind_above(parser, keyword);
    if (kind == NULL) {
        return;
    }
    if (kind->show != NULL) {
        diagnose_error(parser->reporter, keyword, "keep one; several rows are `show [top, bottom]`",
                       "`%s` already has a `show` on line %d", kind->name,
                       diagnose_line(kind->show->span));
    }
    NodeType type = NODE_WHERE;
    for (size_t i = 0; i < clauses.count; i++) {
        type = clauses.items[i].type != CLAUSE_WHERE ? NODE_COMPREHENSION : type;
    }
    span.start = body->span.start;
    kind->show = clauses.count == 0 ? body : tree_with_clauses(parser, type, span, body, clauses);
}

void statement_claim(Parser *parser, Span title, QueryNode *claim) {
    claim->title = title.source != NULL ? literal_string(parser, title) : NULL;
    VEC_PUSH(parser->pool, &parser->module->claims, claim);
}
