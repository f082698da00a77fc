/* Invariant: only proved guesses are counted among the values. The first wrong one ends the run,
 * and everything guessed after it is dropped.
 *
 * With two threads, three rounds are under way: one is proved while the next is guessed, and
 * whichever thread is free collects the early options of the third. The limits are looked at only
 * between those steps, when the second thread is idle. The same rounds are kept, and the same work
 * is reported, as with one thread. */
#include "runtime/solve/heap/octal/blocks/blocks.h"

#include "runtime/solve/heap/octal/blocks/crew.h"
#include "runtime/solve/heap/octal/blocks/plan.h"
#include "runtime/solve/heap/octal/blocks/predict.h"
#include "runtime/solve/heap/octal/blocks/witness.h"
#include "runtime/solve/heap/octal/census.h"

enum {
    FEWEST_HEAPS = 64,   /* that are worth a round */
    MAX_LOADS = 1 << 21, /* offsets times planes; it bounds the plan and the time of a round */
    /* A run of rounds keeps one plan, for a part of the sequence's length within these bounds. */
    RUN_SHARE = 4,
    SHORTEST_RUN = 8 * ROUND_HEAPS,
    LONGEST_RUN = 256 * ROUND_HEAPS,
    HEAP_CYCLES = 24,
    LOADS_PER_CYCLE = 48,     /* counted as above, for each heap */
    PROOF_JOB = ROUND_BLOCKS, /* the jobs below it collect the early options of a block each */
};

typedef struct {
    int64_t start;
    int64_t end;     /* as intended; no later than `start` if there is no such round */
    int64_t guessed; /* the end of its guesses */
} Round;

struct BlockMethod {
    Sequence *sequence;
    Predictor *predictor;
    Prover *prover;
    bool may_share;
    int64_t end;         /* of the run */
    int64_t heap_cycles; /* the estimate for the run */
    Round proving, early;
    bool proof_is_done;
    Crew crew;
};

static int64_t loads_per_heap(const Sequence *sequence) {
    return block_plan_offset_count(sequence) * (block_plan_ceiling(sequence) / 16);
}

bool blocks_suit(const Sequence *sequence, int64_t count) {
    const int64_t start = sequence->values->count;
    /* Bitmaps and planes are read both as bytes and as words. */
    const bool little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    return little_endian && sequence->space.in_use && start % 8 == 0 &&
           start != sequence->hard_heap && start >= sequence->tuning.first_block &&
           count - start >= FEWEST_HEAPS &&
           quiet_heaps(sequence) >=
               larger(sequence->tuning.block_quiet, sequence->code.largest_take) &&
           block_plan_ceiling(sequence) <= MAX_CEILING && loads_per_heap(sequence) <= MAX_LOADS;
}

BlockMethod *blocks_new(Sequence *sequence, int threads) {
    BlockMethod *blocks = POOL_NEW(sequence->pool, BlockMethod);
    blocks->sequence = sequence;
    blocks->predictor = predict_new(sequence);
    blocks->prover = witness_new(sequence);
    blocks->may_share = threads > 1;
    return blocks;
}

static Round round_at(const BlockMethod *blocks, int64_t start) {
    return (Round){start, smaller(start + ROUND_HEAPS, blocks->end), start};
}

static void collect_early(BlockMethod *blocks, Round round, int block) {
    if (round.start + (int64_t)block * BLOCK_HEAPS < round.end) {
        predict_early(blocks->predictor, round.start, block);
    }
}

static void predict_alone(BlockMethod *blocks, Round *round) {
    for (int block = 0; block < ROUND_BLOCKS; block++) {
        collect_early(blocks, *round, block);
    }
    round->guessed = predict_round(blocks->predictor, round->start, round->end);
}

static void continue_proof(BlockMethod *blocks) {
    blocks->proof_is_done = witness_continue(blocks->prover);
    if (blocks->proof_is_done) {
        census_count_common(blocks->sequence, witness_proved(blocks->prover));
    }
}

static void begin_proof(BlockMethod *blocks) {
    witness_begin(blocks->prover, blocks->proving.start, blocks->proving.guessed);
    continue_proof(blocks);
}

/* Finishes the proof and keeps what it proved. Returns whether that is the whole round. */
static bool keep_round(BlockMethod *blocks) {
    Sequence *sequence = blocks->sequence;
    const Round round = blocks->proving;
    while (!blocks->proof_is_done) {
        sequence->tally.paused_proofs++;
        context_poll(sequence->context);
        continue_proof(blocks);
    }
    const int64_t proved = witness_proved(blocks->prover);
    sequence->values->count = proved;
    if (proved < round.end) {
        sequence->hard_heap = proved;
    }
    predict_keep(blocks->predictor);
    sequence->tally.block_heaps += proved - round.start;
    sequence->tally.refuted_rounds += proved < round.guessed;
    sequence->tally.ceiling_stops += proved == round.guessed && proved < round.end;
    context_spend(sequence->context,
                  (round.end - round.start) * blocks->heap_cycles / CYCLES_PER_UNIT);
    return proved == round.end;
}

static void run_alone(BlockMethod *blocks) {
    while (blocks->sequence->values->count < blocks->end) {
        blocks->proving = round_at(blocks, blocks->sequence->values->count);
        predict_alone(blocks, &blocks->proving);
        begin_proof(blocks);
        if (!keep_round(blocks)) {
            return;
        }
    }
}

static void do_job(void *data, int number) {
    BlockMethod *blocks = data;
    if (number == PROOF_JOB) {
        begin_proof(blocks);
    } else {
        collect_early(blocks, blocks->early, number);
    }
}

static void run_shared(BlockMethod *blocks) {
    blocks->proving = round_at(blocks, blocks->sequence->values->count);
    predict_alone(blocks, &blocks->proving);
    Round next = round_at(blocks, blocks->proving.end);
    bool is_collected = false;
    while (blocks->proving.guessed == next.start && next.start < next.end) {
        blocks->early = round_at(blocks, next.end);
        crew_post(&blocks->crew, PROOF_JOB + 1);
        for (int block = 0; !is_collected && block < ROUND_BLOCKS; block++) {
            collect_early(blocks, next, block);
        }
        next.guessed = predict_round(blocks->predictor, next.start, next.end);
        crew_finish(&blocks->crew);
        blocks->sequence->tally.crew_rounds++;
        if (!keep_round(blocks)) {
            return;
        }
        blocks->proving = next;
        next = blocks->early;
        is_collected = true;
    }
    begin_proof(blocks);
    keep_round(blocks);
}

/* Starts the second thread if it is likely to pay. */
static bool find_crew(BlockMethod *blocks, int64_t count) {
    const Sequence *sequence = blocks->sequence;
    if (!blocks->may_share || quiet_heaps(sequence) < sequence->tuning.crew_quiet) {
        return false;
    }
    if (!blocks->crew.running && count - sequence->values->count >= sequence->tuning.crew_quiet) {
        crew_start(&blocks->crew, do_job, blocks);
        blocks->may_share = blocks->crew.running;
    }
    return blocks->crew.running;
}

void blocks_extend(BlockMethod *blocks, int64_t count) {
    Sequence *sequence = blocks->sequence;
    const int64_t start = sequence->values->count;
    const int64_t ceiling = block_plan_ceiling(sequence);
    const int64_t length = smaller(larger(start / RUN_SHARE, SHORTEST_RUN), LONGEST_RUN);
    blocks->end = smaller(count, start + length / ROUND_HEAPS * ROUND_HEAPS);
    blocks->heap_cycles = HEAP_CYCLES + ceiling / 2 + loads_per_heap(sequence) / LOADS_PER_CYCLE;
    heap_values_reserve(sequence->pool, sequence->values, blocks->end + CHUNK_HEAPS,
                        (uint32_t)ceiling - 1);
    predict_prepare(blocks->predictor);
    witness_prepare(blocks->prover, ceiling);
    if (find_crew(blocks, count)) {
        run_shared(blocks);
    } else {
        run_alone(blocks);
    }
}

void blocks_rest(BlockMethod *blocks) {
    crew_stop(&blocks->crew);
}
