/* The bytes of a file, as they arrive, to UTF-8. The first of them tell whether it is UTF-16,
 * UTF-32 or no text at all. Anything else passes unchanged, invalid bytes included: GBK and Latin-1
 * cannot be told apart for sure, and in a comment they need not be. */
#ifndef GRUNDY_TEXT_DECODER_H
#define GRUNDY_TEXT_DECODER_H

#include "runtime/text/text.h"

/* All zeros is a decoder that has seen nothing. */
typedef struct {
    /* A short start is never called binary, since it may be one bad line among good ones. */
    bool is_lenient;
    /* Once set, nothing more is decoded: what the file is, such as "a PDF file", and the cure. */
    const char *refusal, *cure;
    size_t width; /* of a code unit; 0 until it is known */
    bool is_big_endian;
    VEC(char) held; /* bytes that wait for more */
} Decoder;

/* Adds to `text` what the bytes complete; a length of 0 says that the file has ended. A byte-order
 * mark at the start is dropped. A whole line is never held back, so a dialogue does not block. */
void decoder_add(Decoder *decoder, Text *text, const char *bytes, size_t length);

#endif
