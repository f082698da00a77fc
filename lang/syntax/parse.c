#include "lang/syntax/parse.h"

#include <string.h>

#include "lang/syntax/syntax.h"

enum {
    LONGEST_SOURCE = 1 << 30, /* flex counts bytes in an int */
    /* No level of a tree holds more than a few symbols on the parser's stack. */
    DEEPEST_STACK = 8 * MAX_TREE_DEPTH,
};

static const Token *latest_token(const Parser *parser) {
    return &parser->tokens.items[parser->next - 1];
}

int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser) {
    (void)value;
    if (!parser->has_started) {
        parser->has_started = true;
        *span = (Span){parser->source, 0, 0};
        return parser->goal;
    }
    context_spend(pool_context(parser->pool), 20);
    parser->next += parser->next < parser->tokens.count;
    *span = token_span(parser, latest_token(parser));
    return latest_token(parser)->kind;
}

void *parser_grow_stack(Parser *parser, const void *stack, size_t used_bytes, size_t capacity,
                        size_t item_size) {
    if (capacity / 2 >= DEEPEST_STACK) {
        tree_reject_depth(parser, token_span(parser, latest_token(parser)));
    }
    return memcpy(pool_alloc(parser->scratch, capacity, item_size), stack, used_bytes);
}

const Token *parser_statement_start(const Parser *parser) {
    const Token *token = latest_token(parser);
    while (token > parser->tokens.items && token[-1].start >= parser->statement) {
        token--;
    }
    return token;
}

/* A name at the start of a line may be a misspelt keyword, or a declaration that lacks one. */
static bool may_be_keyword(const Token *token, TokenKind keyword) {
    return token->kind == keyword || (token->kind == TOKEN_NAME && token->starts_line);
}

static bool may_declare(const Token *token) {
    return may_be_keyword(token, TOKEN_PARAM) || token->kind == TOKEN_DEF ||
           token->kind == TOKEN_POSITION;
}

static void note_lost_name(Parser *parser, const Token *token) {
    const char *name = literal_name(parser, token_span(parser, token));
    if (scope_find(&parser->module->lost_names, name) == NULL) {
        scope_add(parser->pool, &parser->module->lost_names, (Symbol){.name = name});
    }
}

static void note_lost_token(Parser *parser, const Token *token) {
    parser->module->lacks_a_file |= token->kind == TOKEN_USE;
    parser->kind_is_lost |= may_be_keyword(token, TOKEN_POSITION);
    if (may_declare(token) && token->kind == TOKEN_NAME) {
        note_lost_name(parser, token);
    }
    if (may_declare(token) && token[1].kind == TOKEN_NAME) {
        note_lost_name(parser, token + 1);
    }
}

/* Only a keyword that starts a line is trusted: any other may have been meant as a name. */
void parser_recover(Parser *parser) {
    const Token *resume = latest_token(parser);
    parser->ends_early = resume->kind == TOKEN_END && !parser->module->is_broken;
    while (resume->kind != TOKEN_END &&
           !(resume->starts_line && token_starts_statement(resume->kind))) {
        resume++;
    }
    for (const Token *token = parser_statement_start(parser); token < resume; token++) {
        note_lost_token(parser, token);
    }
    parser->module->is_broken = true;
    parser->statement = resume->start;
    parser->next = (size_t)(resume - parser->tokens.items);
}

static void run(Parser *parser, TokenKind goal, Span range) {
    parser->scratch = pool_new(parser->pool);
    parser->source = range.source;
    parser->goal = goal;
    parser->tokens = tokens_scan(parser->scratch, parser->reporter, range);
    if (goal == TOKEN_GOAL_FILE) {
        tokens_mark_shows(&parser->tokens, range.source, true);
    }
    if (grammar_parse(parser) != 0) {
        parser->ends_early = latest_token(parser)->kind == TOKEN_END;
        parser->query = NULL;
        parser->label_part = NULL;
    }
    pool_free(parser->scratch);
}

static Span whole(Reporter *reporter, const Source *source) {
    if (source->length > LONGEST_SOURCE) {
        diagnose_error(reporter, (Span){source, 0, 0}, "check that this is the file you meant",
                       "the text is longer than 1 GB");
        diagnose_stop(reporter);
    }
    return (Span){source, 0, (uint32_t)source->length};
}

Module *parse_file(Pool *pool, Reporter *reporter, const Source *source) {
    Parser parser = {.pool = pool, .reporter = reporter, .module = POOL_NEW(pool, Module)};
    parser.module->source = source;
    run(&parser, TOKEN_GOAL_FILE, whole(reporter, source));
    return parser.module;
}

Module *parse_pieces(Pool *pool, Reporter *reporter, const Source *source, const Pieces *pieces) {
    Parser parser = {.pool = pool, .reporter = reporter, .module = POOL_NEW(pool, Module)};
    parser.module->source = source;
    for (size_t i = 0; i < pieces->count; i++) {
        parser.has_started = false;
        parser.next = 0;
        parser.statement = pieces->items[i].start;
        run(&parser, TOKEN_GOAL_FILE, pieces->items[i]);
    }
    return parser.module;
}

bool parse_ends_early(Pool *pool, Reporter *reporter, const Source *source, bool is_file) {
    Module module = {.source = source};
    Parser parser = {.pool = pool, .reporter = reporter, .module = &module, .kind_is_lost = true};
    run(&parser, is_file ? TOKEN_GOAL_FILE : TOKEN_GOAL_QUERY, whole(reporter, source));
    return parser.ends_early;
}

QueryNode *parse_query(Pool *pool, Reporter *reporter, const Source *source) {
    Parser parser = {.pool = pool, .reporter = reporter};
    run(&parser, TOKEN_GOAL_QUERY, whole(reporter, source));
    return parser.query;
}

Node *parse_label_part(Pool *pool, Reporter *reporter, Span range) {
    Parser parser = {.pool = pool, .reporter = reporter};
    run(&parser, TOKEN_GOAL_LABEL, range);
    return parser.label_part;
}

void parse_moves(Pool *pool, Reporter *reporter, const Source *source, KindNode *kind) {
    Module module = {.source = source};
    Parser parser = {.pool = pool, .reporter = reporter, .module = &module, .kind = kind};
    run(&parser, TOKEN_GOAL_FILE, whole(reporter, source));
}
