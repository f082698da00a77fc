/* Asks only whether a position has one particular value: whether it, with a nim-heap of that size
 * beside it, is lost (Lemoine and Viennot's couples). That can stop at the first option with the
 * value, so most positions are never seen.
 *
 * Invariant: a position's memo cell holds its value, or a set of values that it is known not to
 * have. A step first seeks a small goal among the options, since finding it ends the step. Failing
 * that, it seeks 0, 1, ...: the first that no option has is the value. An option has a value if
 * its heaviest unsolved part has what the others leave to be made up. */
#include "runtime/solve/search/couples.h"

#include "runtime/base/integers.h"
#include "runtime/base/sort.h"
#include "runtime/solve/search/foresight.h"
#include "runtime/solve/search/search.h"

/* Seeking a value that hardly any position has would visit them all, so it waits for its turn. */
enum { LEAST_RARE_VALUE = 4 };
enum { ANY_VALUE = COUPLE_LIMIT, RECORD_BITS = 12, MOST_FORESEEN = 512 };

typedef struct {
    uint64_t rank;  /* lower is tried sooner */
    uint32_t start; /* among its step's parts */
    uint32_t record;
} Choice;

/* How a move has fared in other positions. */
typedef struct {
    float tries, finds;
} Record;

typedef struct {
    int goal;   /* done once this is ruled out, or the value is found */
    int sought; /* among the options */
    bool has_sought_goal;
    uint32_t excluded; /* the values of the options seen */
    size_t first_choice, next_choice;
    bool is_sorted;
    bool is_ranked;  /* its choices, for the value sought */
    uint64_t weight; /* of a position with a figure; else 0 */
    int64_t visited; /* by the search, when it began */
    bool is_thinned; /* its list lacks options that cannot have the value then sought */
} Quest;

struct Couples {
    Search *search;
    VEC(Quest) quests; /* one for each step of the path */
    VEC(Choice) choices;
    Record records[1 << RECORD_BITS];
    Costs costs;
};

static int compare_choices(const void *left, const void *right) {
    const Choice *a = left;
    const Choice *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->start > b->start) - (a->start < b->start);
}

/* Light options come first, and among equals the moves that have most often found what was sought.
 * A move is known by the bits that it changes. An option that has been searched for other values
 * counts as lighter, since much of what lies below it is known. */
static Choice choice_of(const Couples *couples, Position from, const OptionSurvey *survey,
                        size_t start) {
    const Store *store = couples->search->solver->store;
    uint64_t changed =
        store_leading_bits(store, from) ^ store_leading_bits(store, survey->heaviest);
    uint32_t index = (uint32_t)(changed * UINT64_C(0x9E3779B97F4A7C15) >> (64 - RECORD_BITS));
    Record record = couples->records[index];
    uint64_t misses = (uint64_t)(1023 * (1 - (record.finds + 1) / (record.tries + 2)));
    uint64_t weight = store_weight(store, survey->heaviest);
    weight -= weight / 32 * (uint64_t)bit_count(survey->excluded & 0xF);
    return (Choice){weight << 10 | misses, (uint32_t)start, index};
}

/* Options already solved rule their values out for nothing. That ends most steps, so the others are
 * sorted only later. */
static void list_choices(Couples *couples, Quest *quest, const PathStep *step) {
    Search *search = couples->search;
    size_t first = step->start + step->image_count;
    memo_prefetch(search->memo, search->options.parts.items + first, step->part_count);
    uint32_t goal = bit_for((uint64_t)quest->goal);
    for (size_t start = first, turn = 0; start < first + step->part_count; turn++) {
        HEED_LIMITS(search->solver->context, turn);
        OptionSurvey survey = survey_option(search, start);
        if (survey.unsolved_count == 0) {
            quest->excluded |= bit_for(survey.solved);
        } else {
            VEC_PUSH(search->solver->pool, &couples->choices,
                     quest->excluded & goal
                         ? (Choice){0}
                         : choice_of(couples, step->position, &survey, start - first));
        }
        start = survey.end;
    }
    quest->is_ranked = quest->is_sorted = false;
}

static void rank_choices(Couples *couples, Quest *quest) {
    Search *search = couples->search;
    Choice *choices = couples->choices.items + quest->first_choice;
    size_t count = couples->choices.count - quest->first_choice;
    bool foresees = quest->weight > 0 && count > 1 && count <= MOST_FORESEEN &&
                    costs_call_for_foresight(&couples->costs, quest->weight);
    PathStep step = search->path.items[search->path.count - 1];
    for (size_t i = 0; foresees && i < count; i++) {
        OptionSurvey survey =
            survey_option(search, step.start + step.image_count + choices[i].start);
        choices[i].rank = foresight_rank(search, &survey, (uint64_t)quest->sought, quest->weight);
    }
    if (foresees || !quest->is_sorted) {
        sort_items(search->solver->context, choices, count, sizeof *choices, compare_choices);
    }
    quest->is_ranked = quest->is_sorted = true;
}

typedef struct {
    Search *search;
    Quest *quest;
} Listing;

static OptionFate reduce_option(void *data, Position *parts, size_t *count) {
    const Listing *listing = data;
    OptionFate fate = path_reduce_option(listing->search, parts, count);
    if (fate == OPTION_SETTLED) {
        bool is_goal =
            listing->quest->goal != ANY_VALUE && parts[0] == (Position)listing->quest->goal;
        return is_goal ? OPTION_DECISIVE : fate;
    }
    uint64_t others = *count == 1 ? 0 : parts[1];
    uint32_t excluded = cell_exclusions(memo_get(listing->search->memo, parts[0]));
    if (part_is_value(others) && (excluded & bit_for(others ^ (uint64_t)listing->quest->sought))) {
        listing->quest->is_thinned = true;
        return OPTION_USELESS;
    }
    return fate;
}

static void list_options(Search *search, PathStep *step, Quest *quest) {
    quest->is_thinned = false;
    path_list_options(search, step, (Sieve){reduce_option, &(Listing){search, quest}});
}

static void list_again(Couples *couples, Quest *quest, PathStep *step) {
    couples->choices.count = quest->next_choice = quest->first_choice;
    list_options(couples->search, step, quest);
    list_choices(couples, quest, step);
}

static void begin_quest(Couples *couples, Position position, int goal) {
    Search *search = couples->search;
    if (path_ask_kernel(search, position)) {
        return;
    }
    PathStep step = path_begin_step(search, position);
    uint32_t cell = images_recall(search, &step, bit_for((uint64_t)goal));
    if (cell_is_solved(cell) || (cell_exclusions(cell) & bit_for((uint64_t)goal))) {
        memo_set(search->memo, position, cell);
        search->options.parts.count = step.start;
        return;
    }
    size_t first = couples->choices.count;
    bool starts_with_goal = goal < LEAST_RARE_VALUE;
    Quest quest = {
        goal,  starts_with_goal ? goal : 0, !starts_with_goal,         cell_exclusions(cell),
        first, .next_choice = first,        .visited = search->visited};
    if (search->solver->store->kinds[position_kind_index(position)].has_figure) {
        quest.weight = store_weight(search->solver->store, position);
    }
    list_options(search, &step, &quest);
    path_push(search, &step);
    list_choices(couples, &quest, &step);
    VEC_PUSH(search->solver->pool, &couples->quests, quest);
}

static void end_quest(Couples *couples, uint32_t cell) {
    const Quest *quest = &couples->quests.items[--couples->quests.count];
    couples->choices.count = quest->first_choice;
    costs_note(&couples->costs, quest->weight, couples->search->visited - quest->visited);
    path_leave(couples->search, cell);
}

/* Finds out more about the part of an option that stands in the way. */
static void pursue(Couples *couples, Position part, uint64_t goal) {
    Search *search = couples->search;
    if (memo_get(search->memo, part) == CELL_ON_PATH) {
        path_fail_cycle(search, part);
    }
    begin_quest(couples, part, goal < COUPLE_LIMIT ? (int)goal : ANY_VALUE);
}

static void try_choice(Couples *couples, Quest *quest) {
    Search *search = couples->search;
    const PathStep *step = &search->path.items[search->path.count - 1];
    Choice choice = couples->choices.items[quest->next_choice];
    OptionSurvey survey = survey_option(search, step->start + step->image_count + choice.start);
    SearchTurn *turn = path_turn(search);
    if (turn != NULL) {
        *turn = (SearchTurn){(int64_t)(quest->next_choice - quest->first_choice) + 1,
                             (int64_t)(couples->choices.count - quest->first_choice)};
    }
    uint64_t wanted = survey.solved ^ (uint64_t)quest->sought;
    if (survey.unsolved_count > 1) {
        pursue(couples, survey.lightest, ANY_VALUE);
    } else if (survey.unsolved_count == 1 && !(survey.excluded & bit_for(wanted))) {
        pursue(couples, survey.heaviest, wanted);
    } else {
        couples->records[choice.record].tries++;
        couples->records[choice.record].finds += survey.unsolved_count == 0 && wanted == 0 ? 1 : 0;
        quest->excluded |= survey.unsolved_count == 0 ? bit_for(survey.solved) : 0;
        quest->next_choice++;
    }
}

static void seek(Quest *quest, PathStep *step, int value) {
    step->is_partial |= quest->is_thinned;
    quest->sought = value;
    quest->is_ranked = false;
    quest->has_sought_goal = true;
    quest->next_choice = quest->first_choice;
}

static void advance(Couples *couples) {
    Search *search = couples->search;
    Quest *quest = &couples->quests.items[couples->quests.count - 1];
    PathStep *step = &search->path.items[search->path.count - 1];
    bool is_absent =
        quest->goal < LEAST_RARE_VALUE && quest->has_sought_goal && quest->sought == quest->goal;
    context_spend(search->solver->context, 1);
    if (quest->excluded & bit_for((uint64_t)quest->goal)) {
        end_quest(couples, CELL_EXCLUDES | quest->excluded);
    } else if (quest->sought == COUPLE_LIMIT) {
        Position position = step->position;
        end_quest(couples, CELL_EXCLUDES | quest->excluded);
        search_sg(search->solver, position);
    } else if (quest->excluded >> quest->sought & 1) {
        seek(quest, step, quest->sought + 1);
    } else if (!is_absent && !quest->is_ranked) {
        rank_choices(couples, quest);
    } else if (!is_absent && quest->next_choice < couples->choices.count) {
        try_choice(couples, quest);
    } else if (!is_absent && step->is_partial) {
        list_again(couples, quest, step);
    } else if (!quest->has_sought_goal) {
        seek(quest, step, 0);
    } else {
        end_quest(couples, (uint32_t)quest->sought + CELL_FIRST_VALUE);
    }
}

typedef struct {
    Couples *couples;
    Position position;
    uint64_t goal;
} Inquiry;

static void run_quests(void *data) {
    const Inquiry *question = data;
    Couples *couples = question->couples;
    couples->quests.count = couples->choices.count = 0;
    pursue(couples, question->position, question->goal);
    while (couples->quests.count > 0) {
        advance(couples);
    }
}

/* Returns true, with the value, unless the goal has been ruled out without finding it. */
static bool settle(Solver *solver, Position position, uint64_t goal, int64_t *value) {
    Search *search = search_of(solver);
    if (solver->couples == NULL) {
        solver->couples = POOL_NEW(solver->pool, Couples);
        solver->couples->search = search;
        VEC_RESERVE(solver->pool, &solver->couples->choices, 1);
    }
    uint32_t cell = memo_get(search->memo, position);
    if (!cell_is_solved(cell) && !(cell_exclusions(cell) & bit_for(goal))) {
        path_run(search, run_quests, &(Inquiry){solver->couples, position, goal});
        cell = memo_get(search->memo, position);
    }
    grounds_add(&solver->grounds, search->grounds);
    if (cell & CELL_EXCLUDES) {
        return false;
    }
    *value = (int64_t)path_solved_value(search, position);
    return true;
}

bool couples_has_value(Solver *solver, Position position, int64_t wanted) {
    int64_t value = 0;
    return settle(solver, position, (uint64_t)wanted, &value) && value == wanted;
}

int64_t couples_sg(Solver *solver, Position position) {
    int64_t value = 0;
    settle(solver, position, ANY_VALUE, &value);
    return value;
}
