#include "runtime/formats/checkpoint.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "checkpoints are written as in memory");
_Static_assert(sizeof(CheckpointHeader) == 72 && sizeof(CheckpointOpening) == 80, "no padding");

#define MAGIC "GRUNDYCK"

static size_t opening_size(const CheckpointHeader *header) {
    return header->version == 1 ? sizeof *header : sizeof(CheckpointOpening);
}

static Digest body_digest(const CheckpointOpening *opening, const void *items, size_t size) {
    struct {
        Digest values;
        uint64_t unaided;
    } body = {digest_of(items, size), opening->unaided};
    return opening->header.version == 1 ? body.values : digest_of(&body, sizeof body);
}

static Digest header_digest(const CheckpointHeader *header) {
    return digest_of(header, offsetof(CheckpointHeader, header));
}

size_t checkpoint_open(CheckpointOpening *opening, CheckpointGame game, const HeapValues *values,
                       int64_t unaided) {
    *opening = (CheckpointOpening){{.version = game.has_symmetry ? CHECKPOINT_VERSION : 1,
                                    .width = (uint32_t)values->width,
                                    .count = (uint64_t)values->count,
                                    .rules = game.rules},
                                   (uint64_t)unaided};
    CheckpointHeader *header = &opening->header;
    memcpy(header->magic, MAGIC, sizeof header->magic);
    header->values =
        body_digest(opening, values->items, (size_t)values->count * (size_t)values->width);
    header->header = header_digest(header);
    return opening_size(header);
}

static bool is_same(Digest a, Digest b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

/* What the file is too short to hold is zero. */
static CheckpointOpening copy_opening(const void *bytes, size_t size) {
    CheckpointOpening opening = {0};
    memcpy(&opening, bytes, size < sizeof opening ? size : sizeof opening);
    return opening;
}

/* A game without a symmetry cannot have leaned on one: the digest of its rules would differ. */
static CheckpointExtent extent_of(const CheckpointOpening *opening, CheckpointGame game) {
    uint64_t count = opening->header.count;
    uint64_t unaided = !game.has_symmetry             ? count
                       : opening->header.version == 1 ? 0
                                                      : opening->unaided;
    return (CheckpointExtent){(int64_t)count, (int64_t)(unaided < count ? unaided : count)};
}

bool checkpoint_peek(const void *bytes, size_t size, CheckpointGame game,
                     CheckpointExtent *extent) {
    CheckpointOpening opening = copy_opening(bytes, size);
    const CheckpointHeader *header = &opening.header;
    *extent = extent_of(&opening, game);
    return is_same(header->header, header_digest(header)) && is_same(header->rules, game.rules) &&
           header->version <= CHECKPOINT_VERSION;
}

_Noreturn static void fail_damaged(Context *context, const char *name, const char *how) {
    fail(context, "it was left as it is; restore a copy, or name another file to start afresh",
         "the checkpoint %s is damaged: %s", name, how);
}

static void check_header(Context *context, const char *name, const CheckpointHeader *header,
                         size_t size) {
    if (memcmp(header->magic, MAGIC, sizeof header->magic) != 0) {
        fail(context, "it was left as it is; name a file that does not exist yet",
             "%s is not a grundy checkpoint, or is damaged", name);
    }
    if (size < sizeof *header) {
        fail_damaged(context, name, "it is cut short");
    }
    if (!is_same(header->header, header_digest(header))) {
        fail_damaged(context, name, "its header does not match its checksum");
    }
    if (header->version < 1 || header->version > CHECKPOINT_VERSION) {
        fail(context, "it was left as it is; use the newer grundy that wrote it",
             "the checkpoint %s has format version %u, and this grundy reads up to %d", name,
             header->version, CHECKPOINT_VERSION);
    }
    if (size < opening_size(header)) {
        fail_damaged(context, name, "it is cut short");
    }
}

HeapValues checkpoint_read(Context *context, const char *name, void *bytes, size_t size,
                           CheckpointGame game, CheckpointExtent *extent) {
    CheckpointOpening opening = copy_opening(bytes, size);
    const CheckpointHeader *header = &opening.header;
    check_header(context, name, header, size);
    char *items = (char *)bytes + opening_size(header);
    size -= opening_size(header);
    bool has_width = header->width == 1 || header->width == 2 || header->width == 4;
    if (!has_width || size % header->width != 0 || size / header->width != header->count) {
        fail_damaged(context, name, "it is not as long as its header says");
    }
    if (!is_same(header->values, body_digest(&opening, items, size))) {
        fail_damaged(context, name, "its values do not match their checksum");
    }
    if (!is_same(header->rules, game.rules)) {
        fail(context, "it was left as it is; give the game and params that it was made with",
             "the checkpoint %s belongs to another game, or to other params", name);
    }
    *extent = extent_of(&opening, game);
    return (HeapValues){items, (int)header->width, extent->count, extent->count};
}
