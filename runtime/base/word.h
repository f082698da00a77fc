/* The words that the program shares with generated code. This opens that code's text, and so
 * includes nothing. */
#ifndef GRUNDY_BASE_WORD_H
#define GRUNDY_BASE_WORD_H

/* A number, a truth, or the address of a list: its length, followed by its items. */
typedef __INT64_TYPE__ Word;
typedef __UINT64_TYPE__ Key;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE Key low_bits(Key bits, int count) {
    return bits & (((Key)1 << count) - 1);
}

ALWAYS_INLINE int bits_in(Key bits) {
    return bits == 0 ? 0 : 64 - __builtin_clzll(bits);
}

#endif
