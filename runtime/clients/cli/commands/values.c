/* The commands that ask about many values: table, period, quotient, guess, plot and eval. */
#include "runtime/clients/cli/commands/asking.h"

/* An option that would be passed over in silence is refused instead. */
static bool run_table(Client *client, const Command *command) {
    const Options *options = &client->options;
    bool is_summary = options_have(options, FLAG_SUMMARY);
    if (!is_summary && !options_have(options, FLAG_AGAINST)) {
        return ask_about_query(client, command);
    }
    if (is_summary && options_have(options, FLAG_AGAINST)) {
        return client_fail(client, "keep one of them",
                           "--summary and --against ask different questions");
    }
    const char *asked = is_summary ? "--summary" : "--against";
    if (options->format != NULL && !options_have_format(options, "text") &&
        !client_wants_json(client)) {
        return client_fail(client, "use --format text or --format json", "%s prints no rows",
                           asked);
    }
    if (is_summary && options_have(options, FLAG_ORDER)) {
        return client_fail(client, "leave --order out", "%s prints no rows", asked);
    }
    Command other = {.name = is_summary ? "summary" : "compare",
                     .flags = command->flags & ~FLAG_BIT(FLAG_COLUMNS)};
    return ask_about_query(client, &other);
}

const Command table_command = {
    .name = "table",
    .arguments = "GAME [QUERY]",
    .summary = "Print values: a sequence for one variable, a grid for two, rows for more.",
    .details =
        "Without a query, the legal positions are listed with every field up to --to, or else as\n"
        "far as a screenful or a few seconds of work allow. In a query, a game stands for its\n"
        "Sprague-Grundy value, or with --outcomes for P, N or D. It stands for its outcome under\n"
        "misère play, and for its margin in a scoring game.\n"
        "\n"
        "Examples:\n"
        "  grundy table kayles --to 95 --columns 12\n"
        "  grundy table wythoff --to 12 --outcomes\n"
        "  grundy table wythoff 'wythoff(n, n) for n in 0..30' --format bfile\n"
        "  grundy table wythoff --to 9 --format bfile --order antidiagonals\n"
        "  grundy table wythoff --to 9 --format latex\n"
        "  grundy table 0.6 --to 1e4 --summary\n",
    .flags = FLAG_BIT(FLAG_TO) | FLAG_BIT(FLAG_OUTCOMES) | FLAG_BIT(FLAG_FORMAT) |
             FLAG_BIT(FLAG_SUMMARY) | FLAG_BIT(FLAG_COLUMNS) | FLAG_BIT(FLAG_ORDER) |
             FLAG_BIT(FLAG_AGAINST) | FLAG_BIT(FLAG_CHECKPOINT),
    .least_arguments = 1,
    .run = run_table,
};

const Command period_command = {
    .name = "period",
    .arguments = "GAME [QUERY]",
    .summary = "Find the period of a sequence, and say whether it is proved.",
    .details =
        "The preperiod is the least n0 with G(n + period) = G(n) + saltus for every n >= n0.\n"
        "A period is `proved` when a theorem covers the rules and enough values agree, and is\n"
        "otherwise `conjectured`. A query has one `for`, over consecutive integers.\n"
        "\n"
        "Examples:\n"
        "  grundy period kayles\n"
        "  grundy period subtraction S=2,5,7\n"
        "  grundy period 0.6 --to 2**14\n"
        "  grundy period wythoff 'wythoff(1, n) for n in 0..1000'\n",
    .flags = FLAG_BIT(FLAG_TO) | FLAG_BIT(FLAG_OUTCOMES) | FLAG_BIT(FLAG_CHECKPOINT),
    .least_arguments = 1,
    .run = ask_about_query,
};

const Command quotient_command = {
    .name = "quotient",
    .arguments = "GAME [QUERY]",
    .summary = "Find the misère quotient: the monoid that decides every misère sum.",
    .details =
        "Each part has an element, and a sum is lost exactly when their product is a losing one.\n"
        "The parts are the heaps; or all that can be reached from the query's games, or from\n"
        "`start`. The quotient is `proved` when it covers them all, and is otherwise `partial`.\n"
        "Heaps are taken until their period is proved, up to --to or else for a fixed effort.\n"
        "\n"
        "Examples:\n"
        "  grundy quotient kayles\n"
        "  grundy quotient 0.07 --to 24\n"
        "  grundy quotient notakto\n"
        "  grundy quotient wythoff 'wythoff(2, 3)'\n",
    .flags = FLAG_BIT(FLAG_TO) | FLAG_BIT(FLAG_CHECKPOINT),
    .least_arguments = 1,
    .run = ask_about_query,
};

const Command guess_command = {
    .name = "guess",
    .arguments = "GAME [QUERY]",
    .summary = "Search for a closed form, and print it as a `formula` line.",
    .details =
        "It looks for a short law that fits some values, and tests it on others: a conjecture.\n"
        "If the values have no law, the losing positions may have one. Params are varied, so that\n"
        "they can appear in it, and so can any name that the query binds with `where`.\n"
        "With --format cpp or --format python, the law is a function in that language.\n"
        "\n"
        "Examples:\n"
        "  grundy guess bash\n"
        "  grundy guess wythoff --format cpp\n"
        "  grundy guess wythoff 'wythoff(1, n) for n in 0..500'\n",
    .flags = FLAG_BIT(FLAG_TO) | FLAG_BIT(FLAG_OUTCOMES) | FLAG_BIT(FLAG_FORMAT),
    .least_arguments = 1,
    .run = ask_about_query,
};

const Command plot_command = {
    .name = "plot",
    .arguments = "GAME [QUERY]",
    .summary = "Draw values: a scatter plot for one variable, a map for two.",
    .details =
        "It draws what `table` would print, as SVG or PDF with -o and otherwise in the terminal.\n"
        "A sequence has its preperiod and period marked, if a brief search finds them.\n"
        "Positions that are not one or two numbers go side by side. --json gives every point.\n"
        "\n"
        "Examples:\n"
        "  grundy plot kayles\n"
        "  grundy plot grundy --to 1e4 -o grundy.svg\n"
        "  grundy plot wythoff --outcomes -o wythoff.pdf\n",
    .flags = FLAG_BIT(FLAG_TO) | FLAG_BIT(FLAG_OUTCOMES) | FLAG_BIT(FLAG_OUTPUT),
    .least_arguments = 1,
    .run = ask_about_query,
};

const Command eval_command = {
    .name = "eval",
    .arguments = "GAME QUERY",
    .summary = "Print the values of an expression, one a line.",
    .details =
        "The query sees the file's positions, params and defs. Games stay games; ask for\n"
        "sg(...), losing(...) or options(...) to learn about them.\n"
        "\n"
        "Examples:\n"
        "  grundy eval kayles 'options(kayles(4))'\n"
        "  grundy eval nim 'sg(nim(3) + nim(5))'\n"
        "  grundy eval wythoff '[a, b] for a in 0..9, b in a..20 if losing(wythoff(a, b))'\n",
    .least_arguments = 2,
    .run = ask_about_query,
};
