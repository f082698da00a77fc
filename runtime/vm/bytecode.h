/* Register bytecode. A function's arguments are registers 0, 1, ...; its small constants are
 * copied to registers -1, -2, ... on entry, so no instruction needs an immediate twin. Types are
 * tested as the code runs, unless the compiler is sure of them. */
#ifndef GRUNDY_VM_BYTECODE_H
#define GRUNDY_VM_BYTECODE_H

#include "runtime/position/table.h"
#include "runtime/text/text.h"

/* Each opcode with its operands as the listing shows them: a, b and c are registers, n is c as a
 * count, and x is shown as a jump (j), a kind (k), a global (g), a built-in (f) or a number (x). */
#define OPCODES(X)                                                                                 \
    X(MOVE, "ab")   /* a = b */                                                                    \
    X(LOAD, "ax")   /* a = constant x */                                                           \
    X(GLOBAL, "ag") /* a = a param or a constant, computed when first needed */                    \
    X(ADD, "abc")   /* a = b + c, and so on, in the order of the language's operators */           \
    X(SUBTRACT, "abc")                                                                             \
    X(MULTIPLY, "abc")                                                                             \
    X(DIVIDE, "abc")                                                                               \
    X(REMAINDER, "abc")                                                                            \
    X(POWER, "abc")                                                                                \
    X(BIT_AND, "abc")                                                                              \
    X(BIT_OR, "abc")                                                                               \
    X(BIT_XOR, "abc")                                                                              \
    X(SHIFT_LEFT, "abc")                                                                           \
    X(SHIFT_RIGHT, "abc")                                                                          \
    X(NEGATE, "abc") /* a unary operator has b for c too */                                        \
    X(COMPLEMENT, "abc")                                                                           \
    X(MIN, "abc")                                                                                  \
    X(MAX, "abc")                                                                                  \
    X(ABSOLUTE, "abc")                                                                             \
    X(POPCOUNT, "abc")                                                                             \
    X(LENGTH, "abx") /* a = len(b) - x */                                                          \
    X(FORGET, "a")   /* a holds no value, until a turn of the loop needs it */                     \
    X(JUMP, "j")                                                                                   \
    X(JUMP_KNOWN, "aj")   /* jump if a holds a value */                                            \
    X(JUMP_IF, "anj")     /* jump if the truth a is n */                                           \
    X(JUMP_EQUAL, "abnj") /* jump if (a == b) is n */                                              \
    X(JUMP_LESS, "abnj")  /* jump if (a < b) is n */                                               \
    X(JUMP_BIT, "abnj")   /* jump if a >> b & 1 is n */                                            \
    X(JUMP_IN, "abnj")    /* jump if (a in b) is n */                                              \
    X(RANGE, "abc")       /* a = b..c */                                                           \
    X(INDEX, "abc")       /* a = b[c] */                                                           \
    X(SLICE, "abc")       /* a = b[c..c+1] */                                                      \
    X(UPDATE, "abcx")     /* a = b with x changes, each an index and a value, from c on */         \
    X(UNPACK, "abn")      /* a, a+1, ... = the n items of b */                                     \
    X(FOR_RANGE, "abj")   /* enter a loop of a up to b, or jump if it is empty */                  \
    X(NEXT_RANGE, "abj")  /* step a and jump back, unless it has reached b; costs c */             \
    X(FOR_LIST, "abnj")   /* the same over the list b; b+1, b+2 count; n numbers the loop */       \
    X(NEXT_LIST, "abj")                                                                            \
    X(FOR_BITS, "abj") /* the same over the set bits of b */                                       \
    X(NEXT_BITS, "abj")                                                                            \
    X(MARK, "a")          /* a = how full the arena is */                                          \
    X(RELEASE, "ab")      /* free what a turn of a loop built: back to the later of two marks */   \
    X(BEGIN, "a")         /* start a list: a = where its items start, a+1 = a mark above them */   \
    X(APPEND, "ab")       /* add b to the list begun in a */                                       \
    X(APPEND_RUN, "abcj") /* if it can, append a[i] changed by b for each i up to c, and jump */   \
    X(SPREAD, "ab")       /* add each item of b */                                                 \
    X(FOLD, "abx")        /* add b, merging it with a number before it by opcode x */              \
    X(FINISH, "abn")      /* a = the list begun in b, as a set if n */                             \
    X(LEND, "ab")         /* the same, uncopied: good only for the next instruction */             \
    X(CHECK, "bk")        /* cancel unless the fields from b on are legal, but for the guard */    \
    X(REQUIRE, "abk")     /* cancel unless a, the guard's answer, is true */                       \
    X(BUILD, "abk")       /* CHECK, then a = the position */                                       \
    X(BUILD_PART, "bnk")  /* BUILD and PART, then OPTION if n */                                   \
    X(PART, "a")          /* add the game a to the option in hand */                               \
    X(SCORE, "a")         /* the option in hand scores a */                                        \
    X(OPTION, "")         /* the option in hand is complete */                                     \
    X(YIELD, "ab")        /* hand over a row: values from a on, variables from b on */             \
    X(BUILTIN, "abnf")    /* a = the built-in of n arguments from b on */                          \
    X(CALL, "abg")        /* a = the def of the arguments from b on */                             \
    X(CALL_GUARD, "abk")  /* a = the kind's guard of the fields from b on */                       \
    X(RETURN, "a")                                                                                 \
    X(STOP, "")      /* the end of a function that yields */                                       \
    X(REBIND, "ang") /* from the params of level n, make level n+1, where g is a */                \
    X(ENTER, "n")    /* go back to the params of level n */

typedef enum {
#define OPCODE_NAME(name, operands) OP_##name,
    OPCODES(OPCODE_NAME)
#undef OPCODE_NAME
} Opcode;

enum { OPCODE_COUNT = OP_ENTER + 1 };

static inline bool opcode_jumps(int opcode) {
    return (opcode >= OP_JUMP && opcode <= OP_JUMP_IN) ||
           (opcode >= OP_FOR_RANGE && opcode <= OP_NEXT_BITS) || opcode == OP_APPEND_RUN;
}

/* Whether an opcode has the operand 'a', 'b' or 'c'. */
bool opcode_has_register(int opcode, char operand);

/* An operand counts registers in words, which a processor can scale for nothing. */
enum { WORDS_PER_REGISTER = sizeof(Value) / sizeof(int64_t) };
#define REGISTER(registers, operand) ((Value *)((int64_t *)(registers) + (operand)))

typedef struct Instruction {
    const void *handler;              /* these two are set by handlers_choose */
    const struct Instruction *target; /* of a jump */
    uint8_t opcode;
    uint8_t run_operation : 6; /* of APPEND_RUN: the opcode that changes an item; MOVE for none */
    bool run_stops_twice : 1;  /* of APPEND_RUN: after the index c, as well as before it */
    bool has_numbers : 1;      /* its operands are sure to be numbers */
    int16_t a, b, c;
    int32_t x;     /* a jump is relative to the next instruction */
    uint32_t site; /* in the function's sites */
} Instruction;

/* The names in scope, innermost first. */
typedef struct VisibleName {
    const char *name;
    int16_t home; /* its register */
    bool is_argument;
    const struct VisibleName *outer;
} VisibleName;

/* What an error needs to know about an instruction. */
typedef struct {
    Span span;
    const char *hint; /* replaces the usual cure; may be NULL */
    const VisibleName *scope;
} Site;

struct Function {
    const char *name; /* of a def; else NULL */
    VEC(Instruction) code;
    VEC(Site) sites;
    Values small_constants; /* as they lie in a frame: the last is register -1 */
    Values constants;       /* for LOAD */
    int argument_count, register_count;
    bool remembers; /* a constant or a recursive def */
    bool is_guard;
    const Kind *kind; /* whose fields are the first arguments; may be NULL */
    /* An illegal position built by these instructions cancels the move, and goes to the target. */
    int cancel_start, cancel_end, cancel_target;
};

/* Lists a function, an instruction a line. */
void bytecode_list(Text *text, const Table *table, const Function *function);

#endif
