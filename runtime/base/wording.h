/* Hints and remarks often name an option or a question. How a user gives those is for the client to
 * say: "--memory SIZE" on the command line is "memory=SIZE" in Python. */
#ifndef GRUNDY_BASE_WORDING_H
#define GRUNDY_BASE_WORDING_H

#include "runtime/base/context.h"

typedef struct {
    char text[128];
    bool is_offered; /* else the client has no such thing, and the text is a neutral one */
} Wording;

/* `value` may be NULL. */
Wording wording_of(const Context *context, const char *name, const char *value);

/* The text, which lasts until the end of the statement. */
#define WORDING(context, name, value) (wording_of(context, name, value).text)

/* A sample of what to type, in the quotes that a shell needs if the client has {shell}, and
 * otherwise as code. */
Wording wording_of_sample(const Context *context, const char *sample);

#define SAMPLE(context, sample) (wording_of_sample(context, sample).text)

typedef struct {
    char text[ERROR_TEXT_SIZE / 2];
} Sentence;

/* Like printf, and then each {name} or {name value} is worded. Advice in [[double brackets]] is
 * left out if it names something that the client lacks. For our own words and numbers: a user's
 * text might hold braces and brackets. */
Sentence sentence_of(const Context *context, const char *format, ...) PRINTF_LIKE(2);

#define SENTENCE(context, ...) (sentence_of(context, __VA_ARGS__).text)

#endif
