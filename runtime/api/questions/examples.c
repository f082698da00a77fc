/* grundy examples */
#include <string.h>

#include "runtime/clients/cli/command.h"
#include "runtime/report/json.h"

static void list_as_text(App *app) {
    size_t width = 0;
    for (const Example *example = installed_examples; example->name != NULL; example++) {
        width = strlen(example->name) > width ? strlen(example->name) : width;
    }
    for (const Example *example = installed_examples; example->name != NULL; example++) {
        output_styled(&app->out, STYLE_BOLD, example->name);
        output_spaces(&app->out, (int64_t)(width - strlen(example->name)) + 2);
        OUTPUT_PRINTF(&app->out, "%s\n", source_title(app->pool, &example->source));
    }
}

static void list_as_json(App *app) {
    output_add(&app->out, "{\"examples\": [");
    for (const Example *example = installed_examples; example->name != NULL; example++) {
        json_item(&app->out);
        output_byte(&app->out, '{');
        json_string_member(&app->out, "name", example->name);
        json_string_member(&app->out, "title", source_title(app->pool, &example->source));
        output_byte(&app->out, '}');
    }
    output_add(&app->out, "]}\n");
}

static void print_example(App *app, const char *name) {
    const Source *source = example_find(name);
    if (source == NULL) {
        Spelling spelling = spelling_begin(name);
        example_offer_names(&spelling);
        fail(&app->context, spelling_hint(app->pool, &spelling, "`grundy examples` lists them"),
             "there is no example called `%s`", name);
    }
    if (!app_wants_json(app)) {
        output_add(&app->out, source->text);
        return;
    }
    output_byte(&app->out, '{');
    json_string_member(&app->out, "name", name);
    json_string_member(&app->out, "source", source->text);
    output_add(&app->out, "}\n");
}

static void run(App *app) {
    const Words *names = &app->options.arguments;
    for (size_t i = 0; i < names->count; i++) {
        print_example(app, names->items[i]);
    }
    if (names->count == 0) {
        (app_wants_json(app) ? list_as_json : list_as_text)(app);
    }
}

const Command examples_command = {
    .name = "examples",
    .arguments = "[NAME]",
    .summary = "List the installed games, or print one.",
    .details = "The examples are built into the program, so their names work in any folder.\n"
               "To start a game of your own, save one as a file and edit it.\n"
               "\n"
               "Examples:\n"
               "  grundy examples\n"
               "  grundy examples kayles\n",
    .run = run,
};
