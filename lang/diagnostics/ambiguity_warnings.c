#include "lang/diagnostics/ambiguity_warnings.h"

#include <string.h>

#include "lang/check/scope.h"
#include "runtime/text/ascii_fold.h"

/* Each twin takes two bytes. */
static const char TWINS[] = "аеорсухіјѕАВЕКМНОРСТХІЈЅονΑΒΕΖΗΙΚΜΝΟΡΤΥΧɡ";
static const char LATIN[] = "aeopcyxijsABEKMHOPCTXIJSovABEZHIKMNOPTYXg";
_Static_assert(sizeof TWINS - 1 == 2 * (sizeof LATIN - 1), "a Latin letter for each twin");

static const char *outline_of(Pool *pool, const char *name) {
    Text text = text_new(pool);
    for (size_t at = 0, length = strlen(name); at < length;) {
        Folded folded = fold_at(name + at, length - at);
        const char *twin = folded.size == 2 ? strstr(TWINS, folded.plain) : NULL;
        text_add_bytes(&text, twin ? &LATIN[(twin - TWINS) / 2] : name + at,
                       twin ? 1 : folded.size);
        at += folded.size;
    }
    return text_string(&text);
}

void ambiguity_check_names(Pool *pool, Reporter *reporter, const Source *source,
                           const Tokens *tokens) {
    Pool *scratch = pool_new(pool);
    Scope names = {0};
    Scope outlines = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        Span span = {source, tokens->items[i].start, tokens->items[i].end};
        if (tokens->items[i].kind != TOKEN_NAME) {
            continue;
        }
        char *name = fold_span(scratch, span);
        if (scope_find(&names, name) != NULL) {
            pool_release(scratch, name);
            continue;
        }
        scope_add(scratch, &names, (Symbol){.name = name});
        const char *outline = outline_of(scratch, name);
        if (scope_find(&outlines, outline) == NULL) {
            scope_add(scratch, &outlines, (Symbol){.name = outline});
        } else {
            diagnose_warning(reporter, span, "type both in one alphabet, or rename one",
                             "this `%s` looks like an earlier name, but one of the two has a "
                             "Greek or Cyrillic letter",
                             name);
        }
    }
    pool_free(scratch);
}

/* Nobody takes × or → for ASCII, and they make good pieces on a board. */
static bool is_distinctive(Folded folded) {
    return folded.code == 0xD7 || folded.code == 0xF7 || (uint8_t)folded.plain[0] >= 0x80 ||
           (strlen(folded.plain) == 2 && folded.plain[0] != '.');
}

void ambiguity_check_text(Reporter *reporter, Span inside) {
    for (uint32_t at = inside.start; at < inside.end;) {
        Folded folded = fold_at(inside.source->text + at, inside.end - at);
        if (folded.is_folded && !is_distinctive(folded)) {
            const char *hint =
                pool_printf(reporter->pool, "retype it in ASCII, or write \\u{%x} if it is meant",
                            (unsigned)folded.code);
            diagnose_warning(reporter, (Span){inside.source, at, at + folded.size}, hint,
                             "text is kept as typed, and this is the one character U+%04X",
                             (unsigned)folded.code);
            return;
        }
        at += folded.size;
    }
}
