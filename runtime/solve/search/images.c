#include "runtime/solve/search/images.h"

#include "runtime/solve/search/path.h"

enum { FIRST_CHECKS = 100000, WORK_PER_CHECK = 32 };

SpotChecks spot_checks_new(const Solver *solver) {
    const SymmetryUse *use = solver->options.symmetries;
    int64_t work = use != NULL && use->first_checks > 0 ? use->first_checks : FIRST_CHECKS;
    return (SpotChecks){work * WORK_PER_CHECK, work * WORK_PER_CHECK};
}

uint32_t images_list(Search *search, Position position) {
    Positions *parts = &search->options.parts;
    size_t start = parts->count;
    Store *store = search->solver->store;
    if (plan_for(search->solver, position)->symmetry_is_tested) {
        store->is_lending = store->borrower == search;
    } else {
        store_hold(store, value_position(position)); /* the test shows it to another solver */
    }
    symmetry_images(search->solver, position, search->options.pool, parts);
    store->is_lending = false;
    if (parts->count > start) {
        memo_prefetch(search->memo, parts->items + start, parts->count - start);
    }
    return (uint32_t)(parts->count - start);
}

static Position image_of(const Search *search, const PathStep *step, size_t index) {
    return search->options.parts.items[step->start + index];
}

uint32_t images_recall(Search *search, PathStep *step, uint32_t goal) {
    uint32_t own = memo_get(search->memo, step->position);
    uint32_t known = own;
    for (size_t i = 0; i < step->image_count && !cell_is_solved(known); i++) {
        uint32_t cell = memo_get(search->memo, image_of(search, step, i));
        known = cell_is_solved(cell) ? cell : known | (cell & CELL_EXCLUDES ? cell : 0);
    }
    if (known == own) {
        return own;
    }
    if (search->checks.recomputing > 0) {
        step->is_check = cell_is_solved(known) || (cell_exclusions(known) & goal) != 0;
        return own;
    }
    search->solver->options.symmetries->were_trusted = true;
    return known;
}

static bool excludes(uint32_t cell, uint32_t solved) {
    uint32_t value = solved - CELL_FIRST_VALUE;
    return cell_is_solved(solved) && value < 31 && (cell_exclusions(cell) >> value & 1);
}

static bool contradict(uint32_t one, uint32_t other) {
    return cell_is_solved(one) && cell_is_solved(other)
               ? one != other
               : excludes(one, other) || excludes(other, one);
}

/* Books the step's work. Returns true if its findings are to be kept from its images. */
static bool account_for(SpotChecks *checks, const PathStep *step) {
    int64_t work = WORK_PER_POSITION + (int64_t)step->part_count;
    checks->recomputing += step->is_check ? -work * WORK_PER_CHECK : work;
    bool withholds = checks->withholding > 0;
    checks->withholding += withholds ? -work * WORK_PER_CHECK : work;
    return withholds;
}

void images_record(Search *search, const PathStep *step, uint32_t cell) {
    bool withholds = account_for(&search->checks, step);
    for (size_t i = 0; i < step->image_count; i++) {
        Position image = image_of(search, step, i);
        uint32_t old = memo_get(search->memo, image);
        if (contradict(cell, old)) {
            symmetry_refute(search->solver, step->position, image);
        }
        if (!withholds && (old == CELL_UNKNOWN || (old & CELL_EXCLUDES))) {
            search->solver->options.symmetries->were_trusted = true;
            memo_set(search->memo, image, cell_is_solved(cell) ? cell : cell | old);
        }
    }
}
