#include "runtime/session/graphs.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/base/integers.h"
#include "runtime/position/kind.h"
#include "runtime/session/params.h"
#include "runtime/session/sources.h"
#include "runtime/value/graph/graph_value.h"
#include "runtime/value/graph/word.h"

enum { NAMES_SHOWN = 12 };

static bool has_graph_field(const Study *study) {
    return kind_has_field(study->table->main_kind, FIELD_GRAPH);
}

static Wanted wanted_like_graph(Value graph) {
    return (Wanted){true, true, true,
                    graph_of(graph.figure).is_directed ? DIRECTION_ONE_WAY : DIRECTION_NONE};
}

static bool is_vertex(Value value) {
    return value.type == VALUE_INTEGER || (value.type == VALUE_LIST && value.list->is_text);
}

/* Pairs that are there both ways round must be arcs. */
static bool has_opposite_pairs(Pool *parent, const List *pairs) {
    Interner seen = interner_new(pool_new(parent));
    uint8_t *ways = POOL_ARRAY(seen.pool, uint8_t, pairs->length);
    bool has_both = false;
    for (int64_t i = 0; i < pairs->length && !has_both; i++) {
        const List *pair = pairs->items[i].list;
        HEED_LIMITS(pool_context(parent), i);
        int64_t from = list_item(pair, 0).integer;
        int64_t to = list_item(pair, pair->length - 1).integer;
        int64_t ends[2] = {smaller(from, to), larger(from, to)};
        uint8_t *way = &ways[interner_add(&seen, (const uint8_t *)ends, sizeof ends)];
        *way |= (from < to) | (from > to) << 1;
        has_both = *way == 3;
    }
    pool_free(seen.pool);
    return has_both;
}

static bool wanted_like(const Study *study, Value usual, Wanted *wanted) {
    if (usual.type == VALUE_GRAPH) {
        *wanted = wanted_like_graph(usual);
        return true;
    }
    if (usual.type != VALUE_LIST || usual.list->items == NULL) {
        return false;
    }
    bool has_pair = false;
    bool has_lone = false;
    bool has_names = false;
    for (int64_t i = 0; i < usual.list->length; i++) {
        Value item = usual.list->items[i];
        if (item.type != VALUE_LIST || item.list->is_text || item.list->length < 1 ||
            item.list->length > 2 || !is_vertex(list_item(item.list, 0)) ||
            !is_vertex(list_item(item.list, item.list->length - 1))) {
            return false;
        }
        has_pair |= item.list->length == 2;
        has_lone |= item.list->length == 1;
        has_names |= list_item(item.list, 0).type == VALUE_LIST;
    }
    bool has_field = has_graph_field(study);
    *wanted = (Wanted){false, has_names || has_field, has_field,
                       !has_field && !has_names && has_opposite_pairs(study->pool, usual.list)
                           ? DIRECTION_ONE_WAY
                           : DIRECTION_NONE};
    return has_pair && (!has_lone || has_field);
}

static void warn(Study *study, const char *hint, const char *message) {
    study_tell(study, &(Diagnostic){.is_warning = true, .message = message, .hint = hint});
}

/* `7` is a number, but `007` is a name. */
static Value value_of_name(Arena *arena, const char *name) {
    size_t length = strlen(name);
    const char *digits = name + (name[0] == '-');
    int64_t number = 0;
    if (digits[strspn(digits, "0123456789")] == '\0' && (digits[0] != '0' || length == 1) &&
        length > 0 && number_parse(name, length, &number) == NUMBER_OK) {
        return value_integer(number);
    }
    Value *letters = ARENA_ARRAY(arena, Value, length);
    int64_t count = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        at += utf8_decode(name + at, length - at, &code);
        letters[count++] = value_integer(code);
    }
    Value text = value_list_over(arena, letters, count);
    list_being_built(text)->is_text = true;
    return text;
}

/* Each name gets the least number that is free. */
static void number_names(Study *study, const GraphFile *file, Value *names) {
    size_t order = graph_file_order(file);
    bool *is_taken = POOL_ARRAY(file->pool, bool, order);
    for (size_t v = 0; v < order; v++) {
        if (names[v].type == VALUE_INTEGER && (uint64_t)names[v].integer < order) {
            is_taken[names[v].integer] = true;
        }
    }
    Text told = text_new(study->pool);
    int64_t next = 0;
    for (size_t v = 0, count = 0; v < order; v++) {
        if (names[v].type == VALUE_LIST) {
            while (is_taken[next]) {
                next++;
            }
            if (++count <= NAMES_SHOWN) {
                text_printf(&told, "%s%s is %" PRId64, count > 1 ? ", " : "",
                            graph_file_name(file, v), next);
            }
            text_add(&told, count == NAMES_SHOWN + 1 ? ", and so on" : "");
            names[v] = value_integer(next++);
        }
    }
    if (told.bytes.count > 0) {
        warn(study, "a param whose default is a graph keeps the names",
             pool_printf(study->pool, "the vertices of `%s` are given numbers: %s",
                         file->request.path, text_string(&told)));
    }
}

static Value pairs_of(Arena *arena, const GraphFile *file, const Value *names, bool both_ways) {
    size_t order = graph_file_order(file);
    Value *items = ARENA_ARRAY(arena, Value, (1 + both_ways) * (uint64_t)file->links.count + order);
    bool *has_edge = POOL_ARRAY(file->pool, bool, order);
    int64_t count = 0;
    for (size_t i = 0; i < file->links.count; i++) {
        Link link = file->links.items[i];
        HEED_LIMITS(pool_context(file->pool), i);
        has_edge[link.from] = has_edge[link.to] = true;
        items[count++] = value_list(arena, (Value[]){names[link.from], names[link.to]}, 2);
        if (both_ways && link.from != link.to) {
            items[count++] = value_list(arena, (Value[]){names[link.to], names[link.from]}, 2);
        }
    }
    for (size_t v = 0; v < order; v++) {
        if (!has_edge[v]) {
            items[count++] = value_list(arena, &names[v], 1);
        }
    }
    return value_list_over(arena, items, count);
}

static Value value_of_file(Study *study, Arena *arena, const GraphFile *file, Wanted wanted) {
    size_t order = graph_file_order(file);
    Value *names = ARENA_ARRAY(arena, Value, order);
    for (size_t v = 0; v < order; v++) {
        HEED_LIMITS(study->context, v);
        names[v] = value_of_name(arena, graph_file_name(file, v));
    }
    if (!wanted.keeps_names) {
        number_names(study, file, names);
    }
    if (!wanted.is_graph) {
        return pairs_of(arena, file, names,
                        wanted.usual == DIRECTION_ONE_WAY && !file->is_directed);
    }
    Value *ends = ARENA_ARRAY(arena, Value, 2 * (uint64_t)file->links.count);
    for (size_t i = 0; i < file->links.count; i++) {
        ends[2 * i] = names[file->links.items[i].from];
        ends[2 * i + 1] = names[file->links.items[i].to];
    }
    return graph_build(arena, (GraphParts){file->is_directed, ends, (int64_t)file->links.count,
                                           names, (int64_t)order, NULL});
}

/* Rules seldom mean the same for arcs as for edges. */
static void warn_of_direction(Study *study, const GraphFile *file) {
    const GraphRequest *request = &file->request;
    if (file->is_directed && request->direction == DIRECTION_UNSAID &&
        (file->is_assumed || request->usual == DIRECTION_NONE)) {
        warn(study,
             pool_printf(study->pool, "say which is meant: @directed:%s or @undirected:%s",
                         request->path, request->path),
             pool_printf(study->pool,
                         file->is_assumed
                             ? "`%s` is read as one-way arcs, like the game's own graph"
                             : "`%s` is directed, unlike the game's own graph",
                         request->path));
    }
}

/* Plain pairs go through the reader of numbers, with its care for titles and counts. */
static void take_pairs(GraphFile *file, const List *rows) {
    for (int64_t i = 0; i < rows->length; i++) {
        const List *row = rows->items[i].list;
        if (row->length > 2) {
            fail(pool_context(file->pool), "give two numbers on each line",
                 "row %" PRId64 " of `%s` is not an edge", i + 1, file->request.path);
        }
        uint32_t from = vertex_numbered(file, list_item(row, 0).integer);
        if (row->length == 2) {
            add_link(file, from, vertex_numbered(file, list_item(row, 1).integer));
        }
    }
    file->is_directed = expected_direction(file) == DIRECTION_ONE_WAY;
}

/* The file's text outlives a failure, since the message quotes it. */
static Value read_file(Study *study, Arena *arena, GraphRequest request, Wanted wanted) {
    request.usual = wanted.usual;
    request.is_sure = wanted.is_sure;
    Sheet sheet = params_open_file(study, arena->pool, request.path);
    GraphFile file = graph_file_new(pool_new(arena->pool), &sheet, request);
    study->reading = NULL;
    if (!graph_file_read(&file)) {
        pool_free(file.pool);
        study->reading = sheet.reader;
        Value rows = sheet_list(&sheet, arena, (ListShape){true, 2});
        study->reading = NULL;
        if (!wanted.is_graph) {
            return rows;
        }
        file = graph_file_new(pool_new(arena->pool), &sheet, request);
        take_pairs(&file, rows.list);
    }
    if (wanted.is_graph) {
        warn_of_direction(study, &file);
    }
    if (wanted.is_graph && drop_repeated_links(&file, true) > 0) {
        warn(study, "if they count, put a vertex in the middle of each, or keep a list of pairs",
             pool_printf(study->pool, "`%s` has parallel edges, which a graph merges into one",
                         request.path));
    }
    return value_of_file(study, arena, &file, wanted);
}

/* A name that the rules define stays that. */
static bool is_graph6(const Study *study, const char *word, size_t length) {
    if (!graph6_is_whole(word, length)) {
        return false;
    }
    for (size_t i = 0; i < study->table->globals.count; i++) {
        const char *name = study->table->globals.items[i].name;
        if (name != NULL && strncmp(name, word, length) == 0 && name[length] == '\0') {
            return false;
        }
    }
    return true;
}

bool graphs_read_param(Study *study, Arena *arena, const char *typed, Value usual, Value *value) {
    size_t length = strlen(typed);
    bool is_word = typed[0] != '@' && is_graph6(study, typed, length);
    Wanted wanted;
    if ((!is_word && (typed[0] != '@' || length == 1)) || !wanted_like(study, usual, &wanted)) {
        return false;
    }
    if (!is_word) {
        *value = read_file(study, arena, graph_request(typed + 1), wanted);
        return true;
    }
    GraphFile file = graph_file_new(arena->pool, NULL, (GraphRequest){0});
    graph_file_take(&file, graph6_decode(arena->pool, typed, length, NO_SPAN));
    *value = value_of_file(study, arena, &file, wanted);
    return true;
}

/* The first graph in the game's `start`, or else a number. */
static Value graph_of_start(Study *study) {
    Value start = study->table->start >= 0 ? session_global(study->session, study->table->start)
                                           : value_integer(0);
    if (value_is_game(start) && game_size(start) > 0) {
        Value fields[MAX_FIELDS];
        store_fields(study->store, game_part(start, 0), &study->arena, fields);
        for (size_t i = 0; i < store_kind(study->store, game_part(start, 0))->field_count; i++) {
            if (fields[i].type == VALUE_GRAPH) {
                return fields[i];
            }
        }
    }
    return value_integer(0);
}

/* Where an older kind takes bare numbers, a file of them on one line or in one column is for it. */
static bool is_for_rival(Study *study, const char *path) {
    struct stat status;
    if (kind_for_numbers(study->table) == study->table->main_kind || stat(path, &status) != 0 ||
        !S_ISREG(status.st_mode)) {
        return false;
    }
    const char *text = source_of_file(study->pool, path)->text;
    size_t rows = 0;
    size_t numbers = 0;
    bool is_new_row = true;
    for (const char *at = text; *at != '\0'; at++) {
        at += *at == '#' ? strcspn(at, "\r\n") - 1 : 0;
        size_t digits = strspn(at, "0123456789");
        if (at[0] == '0' && digits > 1) {
            return false; /* a row of a matrix */
        }
        numbers += digits > 0;
        rows += digits > 0 && is_new_row;
        is_new_row = digits == 0 && (is_new_row || *at == '\n' || *at == '\r');
        at += digits > 0 ? digits - 1 : 0;
    }
    size_t start = strspn(text, "#") > 0 ? strcspn(text, "\r\n") : 0;
    return numbers > 0 && (rows == 1 || rows == numbers) &&
           text[start + strspn(text + start, "0123456789 \t\r\n,;")] == '\0';
}

bool graphs_read_field(Study *study, const char *path, Value *graph) {
    GraphRequest request = graph_request(path);
    if (!has_graph_field(study) || request.reading == READING_NUMBERS ||
        (request.ending == READING_UNSAID && is_for_rival(study, path))) {
        return false;
    }
    Value usual = graph_of_start(study);
    *graph = read_file(study, &study->arena, request,
                       usual.type == VALUE_GRAPH ? wanted_like_graph(usual)
                                                 : (Wanted){true, true, true, DIRECTION_UNSAID});
    return true;
}

/* A word with a sign that no expression has is meant as graph6, even if it is not whole. */
static bool is_meant_as_graph6(const char *word, size_t length) {
    size_t plain = strcspn(word, ":&>?@\\`");
    return plain < length && graph6_resembles(word, length);
}

size_t graphs_read_word(Study *study, const Source *text, Value *graph) {
    size_t start = strspn(text->text, " \t");
    const char *word = text->text + start;
    size_t length = strcspn(word, " \t,;");
    if (!has_graph_field(study) ||
        (!is_graph6(study, word, length) && !is_meant_as_graph6(word, length))) {
        return 0;
    }
    Span place = {text, (uint32_t)start, (uint32_t)(start + length)};
    *graph = graph_from_word(&study->arena, word, length, place);
    return start + length;
}

/* A bare graph is a position by itself, unless `start` puts weights on it. */
static const char *param_for_lines(Study *study) {
    const Table *table = study->table;
    if (table->start < 0) {
        return NULL;
    }
    if (has_graph_field(study)) {
        Value usual = graph_of_start(study);
        if (table->main_kind->field_count == 1 &&
            (usual.type != VALUE_GRAPH || graph_of(usual.figure).weights == NULL)) {
            return NULL;
        }
    }
    for (size_t i = 0; i < table->globals.count; i++) {
        const Global *global = &table->globals.items[i];
        if (global->is_param && global->is_own &&
            wanted_like(study, session_global(study->session, (int)i), &(Wanted){0})) {
            return global->name;
        }
    }
    return NULL;
}

bool graphs_set_from_line(Study *study, Pool *pool, GraphLines *lines, const Source *line) {
    const char *word = line->text + strspn(line->text, " \t");
    size_t length = strcspn(word, " \t");
    if ((lines->is_known && lines->param == NULL) || word[length + strspn(word + length, " \t")] ||
        (!is_graph6(study, word, length) && !is_meant_as_graph6(word, length))) {
        return false;
    }
    if (!lines->is_known) {
        lines->param = param_for_lines(study);
        lines->is_known = true;
        if (lines->param == NULL) {
            return false;
        }
        wanted_like(study, params_usual(study, &study->arena, lines->param), &lines->wanted);
    }
    Arena arena = arena_new(pool);
    GraphFile file = graph_file_new(pool, NULL, (GraphRequest){0});
    graph_file_take(&file, graph6_decode(pool, word, length, NO_SPAN));
    session_set_param(study->session, session_find_param(study->session, lines->param),
                      value_of_file(study, &arena, &file, lines->wanted));
    return true;
}
