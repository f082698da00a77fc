#include "runtime/formats/records.h"

#include <string.h>

#include "runtime/value/board/board.h"
#include "runtime/value/graph/graph_value.h"

/* A value starts with a varint: one of these, and above it a size. None may ever change. */
enum { AS_NATURAL, AS_SIGNED, AS_TRUTH, AS_LIST, AS_RANGE, AS_GAME, AS_BOARD, AS_GRAPH };
enum { HEAD_BITS = 3, HAS_DIRECTIONS = 1, HAS_WEIGHTS = 2, HAS_NAMES = 4, TRAIT_BITS = 3 };
enum { LAST_CHARACTER = 0x10FFFF, SHORTEST_RANGE = 3 };

#define LARGEST_SIZE (UINT64_MAX >> HEAD_BITS)

typedef struct {
    Store *store;
    Arena *scratch;
    uint8_t *next, *end;
    bool is_full;
} Writer;

static bool has_room(Writer *writer, uint64_t size) {
    writer->is_full |= size > (size_t)(writer->end - writer->next);
    return !writer->is_full;
}

static void write_number(Writer *writer, uint64_t number) {
    if (has_room(writer, LONGEST_VARINT)) {
        writer->next = varint_write(writer->next, number);
    }
}

static void write_signed(Writer *writer, int64_t number) {
    write_number(writer, (uint64_t)number << 1 ^ (uint64_t)(number >> 63));
}

static void write_head(Writer *writer, int form, int64_t size) {
    writer->is_full |= (uint64_t)size > LARGEST_SIZE;
    write_number(writer, (uint64_t)size << HEAD_BITS | (uint64_t)form);
}

static void write_value(Writer *writer, Value value);

static void write_position(Writer *writer, Position position) {
    const Kind *kind = store_kind(writer->store, position);
    Value fields[MAX_FIELDS];
    store_fields(writer->store, position, writer->scratch, fields);
    write_number(writer, (uint64_t)kind->index);
    for (size_t i = 0; i < kind->field_count && !writer->is_full; i++) {
        write_value(writer, fields[i]);
    }
}

static void write_list(Writer *writer, const List *list) {
    if (list->items == NULL && list->length >= SHORTEST_RANGE) {
        write_head(writer, AS_RANGE, list->length);
        write_signed(writer, list->first);
        return;
    }
    write_head(writer, AS_LIST, list->length);
    for (int64_t i = 0; i < list->length && !writer->is_full; i++) {
        write_value(writer, list_item(list, i));
    }
}

static void write_board(Writer *writer, Board board) {
    BoardBounds bounds = board_bounds(board);
    int64_t height = bounds.height > 0 ? bounds.top + bounds.height : 0;
    int64_t width = bounds.height > 0 ? bounds.left + bounds.width : 0;
    write_head(writer, AS_BOARD, height);
    write_number(writer, (uint64_t)width);
    uint64_t size = (uint64_t)(height * width + 7) / 8;
    if (!has_room(writer, size)) {
        return;
    }
    memset(writer->next, 0, (size_t)size);
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell);) {
        int64_t bit = cell.row * width + cell.column;
        writer->next[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
    writer->next += size;
}

static void write_graph(Writer *writer, const GraphView *graph) {
    int traits = (graph->is_directed ? HAS_DIRECTIONS : 0) | (graph->weights ? HAS_WEIGHTS : 0) |
                 (graph->names ? HAS_NAMES : 0);
    write_head(writer, AS_GRAPH, graph->order << TRAIT_BITS | traits);
    for (int64_t from = 0; from < graph->order && !writer->is_full; from++) {
        for (int64_t arc = graph->first[from]; arc < graph->first[from + 1]; arc++) {
            if (graph_arc_is_edge(graph, from, graph->targets[arc])) {
                write_number(writer, (uint64_t)graph->targets[arc] + 1);
            }
        }
        write_number(writer, 0);
        if (traits & HAS_WEIGHTS) {
            write_signed(writer, graph_weight(graph, from));
        }
        if (traits & HAS_NAMES) {
            write_value(writer, graph_name(writer->scratch, graph, from));
        }
    }
}

static void write_value(Writer *writer, Value value) {
    if (value.type == VALUE_INTEGER && (uint64_t)value.integer > LARGEST_SIZE) {
        write_head(writer, AS_SIGNED, 0);
        write_signed(writer, value.integer);
    } else if (value.type == VALUE_INTEGER || value.type == VALUE_TRUTH) {
        write_head(writer, value.type == VALUE_TRUTH ? AS_TRUTH : AS_NATURAL, value.integer);
    } else if (value.type == VALUE_LIST) {
        write_list(writer, value.list);
    } else if (value.type == VALUE_BOARD) {
        write_board(writer, board_of(value.figure));
    } else if (value.type == VALUE_GRAPH) {
        GraphView graph = graph_of(value.figure);
        write_graph(writer, &graph);
    } else {
        write_head(writer, AS_GAME, game_size(value));
        for (int64_t i = 0; i < game_size(value) && !writer->is_full; i++) {
            write_position(writer, game_part(value, i));
        }
    }
}

size_t record_write(Store *store, Arena *scratch, Finding finding, uint8_t *out) {
    Writer writer = {store, scratch, out, out + LONGEST_RECORD, false};
    size_t mark = arena_mark(scratch);
    write_number(&writer, (uint64_t)finding.number << 1 | !finding.is_solved);
    write_position(&writer, finding.position);
    arena_release(scratch, mark);
    return writer.is_full ? 0 : (size_t)(writer.next - out);
}

/* Once the bytes have proved bad, every number read is 0, so that all loops end. */
typedef struct {
    Machine *machine;
    Arena *scratch;
    const uint8_t *next, *end;
    int depth;
    bool is_bad;
} Reader;

static bool insist(Reader *reader, bool is_so) {
    reader->is_bad |= !is_so;
    return !reader->is_bad;
}

/* Whether there is a byte left for each of so many things. */
static bool has_bytes(Reader *reader, uint64_t count) {
    return insist(reader, count <= (size_t)(reader->end - reader->next));
}

static uint64_t read_number(Reader *reader) {
    uint64_t number = 0;
    for (int shift = 0; insist(reader, shift < 64) && has_bytes(reader, 1); shift += 7) {
        uint8_t byte = *reader->next++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    return 0;
}

static int64_t read_signed(Reader *reader) {
    uint64_t folded = read_number(reader);
    return (int64_t)(folded >> 1 ^ (0 - (folded & 1)));
}

static Value read_value(Reader *reader);

static bool fits_field(const Field *field, Value value) {
    static const ValueType types[] = {
        [FIELD_NUMBER] = VALUE_INTEGER, [FIELD_BOOL] = VALUE_TRUTH, [FIELD_LIST] = VALUE_LIST,
        [FIELD_BAG] = VALUE_LIST,       [FIELD_TEXT] = VALUE_LIST,  [FIELD_BOARD] = VALUE_BOARD,
        [FIELD_GRAPH] = VALUE_GRAPH};
    return field->type == FIELD_GAME ? value_is_game(value) : value.type == types[field->type];
}

static Position read_position(Reader *reader) {
    const Table *table = reader->machine->table;
    uint64_t index = read_number(reader);
    Position position = NO_POSITION;
    if (!insist(reader, index < table->kind_count)) {
        return position;
    }
    const Kind *kind = &table->kinds[index];
    Value fields[MAX_FIELDS];
    for (size_t i = 0; i < kind->field_count; i++) {
        fields[i] = read_value(reader);
        insist(reader, fits_field(&kind->fields[i], fields[i]));
    }
    insist(reader, !reader->is_bad && machine_build(reader->machine, kind, fields, &position));
    return position;
}

static Value read_list(Reader *reader, int64_t length) {
    Value *items = ARENA_ARRAY(reader->scratch, Value, length);
    for (int64_t i = 0; i < length; i++) {
        if (items[i] = read_value(reader), reader->is_bad) {
            return value_integer(0);
        }
    }
    return value_list_over(reader->scratch, items, length);
}

static Value read_range(Reader *reader, int64_t length) {
    int64_t first = read_signed(reader);
    int64_t last = 0;
    return insist(reader, length > 0 && !__builtin_add_overflow(first, length - 1, &last))
               ? value_range(reader->scratch, first, last)
               : value_integer(0);
}

static Value read_game(Reader *reader, int64_t count) {
    Sum *sum = sum_new(reader->scratch, count);
    for (int64_t i = 0; i < count; i++) {
        sum->parts[i] = read_position(reader);
    }
    return value_sum(sum);
}

static Value read_board(Reader *reader, int64_t height) {
    uint64_t width = read_number(reader);
    if (!insist(reader, height <= LONGEST_BOARD_SIDE && width <= LONGEST_BOARD_SIDE &&
                            (height == 0) == (width == 0)) ||
        !has_bytes(reader, ((uint64_t)height * width + 7) / 8)) {
        return value_integer(0);
    }
    BoardDraft draft = board_draft(reader->scratch, height, (int64_t)width);
    size_t bit = 0;
    for (int64_t row = 0; row < height; row++) {
        for (int64_t column = 0; column < (int64_t)width; column++, bit++) {
            if (reader->next[bit / 8] >> bit % 8 & 1) {
                board_draft_add(draft, row, column);
            }
        }
    }
    reader->next += (bit + 7) / 8;
    return board_finish(draft);
}

static Value read_name(Reader *reader) {
    Value name = read_value(reader);
    insist(reader, name.type == VALUE_INTEGER ||
                       (name.type == VALUE_LIST && name.list->length < LONGEST_RECORD));
    for (int64_t i = 0; !reader->is_bad && name.type == VALUE_LIST && i < name.list->length; i++) {
        Value letter = list_item(name.list, i);
        insist(reader, letter.type == VALUE_INTEGER && (uint64_t)letter.integer <= LAST_CHARACTER);
    }
    return name;
}

typedef struct {
    int64_t order;
    int traits;
    int64_t *ends; /* NULL to count them only */
    int64_t end_count;
    int64_t *weights;
    Value *names;
} GraphDraft;

static void read_vertices(Reader *reader, GraphDraft *draft) {
    draft->end_count = 0;
    for (int64_t from = 0; from < draft->order; from++) {
        for (uint64_t to = 0; (to = read_number(reader)) != 0; draft->end_count += 2) {
            if (insist(reader, to <= (uint64_t)draft->order) && draft->ends != NULL) {
                draft->ends[draft->end_count] = from;
                draft->ends[draft->end_count + 1] = (int64_t)to - 1;
            }
        }
        draft->weights[from] = draft->traits & HAS_WEIGHTS ? read_signed(reader) : 0;
        draft->names[from] = draft->traits & HAS_NAMES ? read_name(reader) : value_integer(from);
    }
}

static Value read_graph(Reader *reader, int64_t order, int traits) {
    Arena *arena = reader->scratch;
    GraphDraft draft = {order, traits, .weights = ARENA_ARRAY(arena, int64_t, order),
                        .names = ARENA_ARRAY(arena, Value, order)};
    const uint8_t *start = reader->next;
    read_vertices(reader, &draft);
    if (reader->is_bad) {
        return value_integer(0);
    }
    reader->next = start;
    int64_t *places = draft.ends = ARENA_ARRAY(arena, int64_t, draft.end_count);
    read_vertices(reader, &draft);
    bool is_directed = traits & HAS_DIRECTIONS;
    if (!(traits & (HAS_WEIGHTS | HAS_NAMES))) {
        return graph_from_pairs(arena, order, places, draft.end_count / 2, is_directed);
    }
    Value *ends = ARENA_ARRAY(arena, Value, draft.end_count);
    for (int64_t i = 0; i < draft.end_count; i++) {
        ends[i] = draft.names[places[i]];
    }
    return graph_build(arena, (GraphParts){is_directed, ends, draft.end_count / 2, draft.names,
                                           order, draft.weights});
}

static Value read_form(Reader *reader, int form, int64_t size) {
    switch (form) {
    case AS_NATURAL:
        return value_integer(size);
    case AS_SIGNED:
        return value_integer(read_signed(reader));
    case AS_TRUTH:
        return value_truth(size != 0);
    case AS_LIST:
        return read_list(reader, has_bytes(reader, (uint64_t)size) ? size : 0);
    case AS_RANGE:
        return read_range(reader, size);
    case AS_GAME:
        return read_game(reader, has_bytes(reader, (uint64_t)size) ? size : 0);
    case AS_BOARD:
        return read_board(reader, size);
    default:
        return read_graph(reader,
                          has_bytes(reader, (uint64_t)size >> TRAIT_BITS) ? size >> TRAIT_BITS : 0,
                          (int)(size % (1 << TRAIT_BITS)));
    }
}

/* The items of the deepest list, or a vertex's name and its letters, lie below the usual limit. */
static Value read_value(Reader *reader) {
    insist(reader, ++reader->depth <= MAX_VALUE_DEPTH + 3);
    uint64_t head = read_number(reader);
    Value value = read_form(reader, (int)(head % (1 << HEAD_BITS)), (int64_t)(head >> HEAD_BITS));
    reader->depth--;
    return value;
}

size_t record_read(Machine *machine, const uint8_t *bytes, size_t size, Finding *finding) {
    Reader reader = {machine, &machine->scratch, bytes,
                     .end = bytes + (size < LONGEST_RECORD ? size : LONGEST_RECORD)};
    size_t mark = arena_mark(reader.scratch);
    uint64_t known = read_number(&reader);
    *finding = (Finding){read_position(&reader), !(known & 1), (uint32_t)(known >> 1)};
    arena_release(reader.scratch, mark);
    return insist(&reader, known >> 1 <= INT32_MAX) ? (size_t)(reader.next - bytes) : 0;
}
