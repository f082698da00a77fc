/* What the manual says of a topic; with none, the topics. Each `known` is a topic that the client
 * explains by itself, so it is not listed, but may be what a misspelt one meant. */
#include "runtime/report/answers/manual.h"

#include "runtime/api/question.h"
#include "runtime/text/spelling.h"

_Noreturn static void fail_unknown(Study *study, const char *topic, const Topics *topics) {
    Context *context = study->context;
    Spelling spelling = spelling_begin(topic);
    for (size_t i = 0; i < topics->count; i++) {
        spelling_offer(&spelling, topics->items[i]);
    }
    const char *otherwise = "the topic `language` has the keywords and built-ins";
    if (wording_of(context, "help", NULL).is_offered) {
        otherwise =
            pool_printf(study->pool, "`%s` has the keywords and built-ins, and `%s` the commands",
                        WORDING(context, "help", "language"), WORDING(context, "help", NULL));
    }
    const char *hint = spelling_foreign(topic);
    fail(context, hint ? hint : spelling_hint(study->pool, &spelling, otherwise),
         "there is no help on `%s`", topic);
}

static void *ask(Job *job) {
    Pool *pool = job->study.pool;
    Topics topics = {0};
    for (const Option *known = NULL; (known = options_next(job->options, "known", known));) {
        VEC_PUSH(pool, &topics, known->text != NULL ? known->text : "");
    }
    size_t known_count = topics.count;
    manual_add_topics(pool, &topics);
    const char *topic = job_text(job, "topic");
    ManualEntry *entry = POOL_NEW(pool, ManualEntry);
    if (topic == NULL) {
        entry->topics = (Topics){topics.items + known_count, .count = topics.count - known_count};
        return entry;
    }
    *entry = manual_look_up(pool, topic);
    if (entry->blocks.count == 0) {
        fail_unknown(&job->study, topic, &topics);
    }
    return entry;
}

static void render(const void *answer, const Rendering *rendering) {
    if (rendering->format == FORMAT_JSON) {
        report_manual_json(rendering->out, rendering->pool, answer);
    } else {
        report_manual(rendering->out, answer);
    }
}

const Question manual_question = {.name = "manual",
                                  .options = "topic known",
                                  .needs_no_rules = true,
                                  .ask = ask,
                                  .render = render};
