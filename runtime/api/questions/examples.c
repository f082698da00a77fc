/* The installed games: a list of them, or the text of one. */
#include <string.h>

#include "runtime/api/question.h"
#include "runtime/report/json.h"
#include "runtime/session/sources.h"

/* A NULL name stands for the list. */
static void *ask(Job *job) {
    Study *study = &job->study;
    Example *example = POOL_NEW(study->pool, Example);
    example->name = job_text(job, "name");
    const Source *source = example->name != NULL ? example_find(example->name) : &example->source;
    if (source == NULL) {
        Spelling spelling = spelling_begin(example->name);
        example_offer_names(&spelling);
        const char *otherwise =
            pool_printf(study->pool, "`%s` lists them", WORDING(study->context, "examples", NULL));
        fail(study->context, spelling_hint(study->pool, &spelling, otherwise),
             "there is no example called `%s`", example->name);
    }
    example->source = *source;
    return example;
}

static void list_as_text(const Rendering *to) {
    size_t width = 0;
    for (const Example *example = installed_examples; example->is_listed; example++) {
        width = strlen(example->name) > width ? strlen(example->name) : width;
    }
    for (const Example *example = installed_examples; example->is_listed; example++) {
        output_styled(to->out, STYLE_BOLD, example->name);
        output_spaces(to->out, (int64_t)(width - strlen(example->name)) + 2);
        OUTPUT_PRINTF(to->out, "%s\n", source_title(to->pool, &example->source));
    }
}

static void list_as_json(const Rendering *to) {
    output_add(to->out, "{\"examples\": [");
    for (const Example *example = installed_examples; example->is_listed; example++) {
        json_item(to->out);
        output_byte(to->out, '{');
        json_string_member(to->out, "name", example->name);
        json_string_member(to->out, "title", source_title(to->pool, &example->source));
        output_byte(to->out, '}');
    }
    output_add(to->out, "]}");
}

static void render(const void *answer, const Rendering *to) {
    const Example *example = answer;
    if (example->name == NULL) {
        (to->format == FORMAT_JSON ? list_as_json : list_as_text)(to);
    } else if (to->format != FORMAT_JSON) {
        output_add(to->out, example->source.text);
    } else {
        output_byte(to->out, '{');
        json_string_member(to->out, "name", example->name);
        json_string_member(to->out, "source", example->source.text);
        output_byte(to->out, '}');
    }
}

const Question examples_question = {"examples", "name", .needs_no_rules = true, .ask = ask,
                                    .render = render};
