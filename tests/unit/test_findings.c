/* What the fuzzers have found, and their seeds, replayed without libFuzzer. */
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "tests/fuzz/targets.h"

enum { LARGEST_INPUT = 1 << 16 };

static void replay(const char *target, const char *path, int expected) {
    static uint8_t bytes[LARGEST_INPUT];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    int status = fuzz_target(target)(bytes, size);
    if (status != expected) {
        fail_msg("%s gives status %d", path, status);
    }
}

/* Each is findings/TARGET/STATUS-name. */
static void findings_stay_mended(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob("tests/fuzz/findings/*/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char target[32];
        char status = '\0';
        assert_int_equal(
            sscanf(found.gl_pathv[i], "tests/fuzz/findings/%31[a-z]/%c", target, &status), 2);
        replay(target, found.gl_pathv[i], status - '0');
    }
    globfree(&found);
}

/* A target whose questions had gone stale would refuse everything, and find nothing. */
static void each_target_accepts_a_good_file(void **state) {
    (void)state;
    replay("game", "examples/kayles.game", 0);
    replay("checkpoint", "tests/formats/checkpoint-1-kayles.bin", 0);
    replay("checkpoint", "tests/formats/checkpoint-3-searched.bin", 0);
    replay("sweep", "tests/formats/sweep-1.jsonl", 0);
    replay("numbers", "tests/fuzz/seeds/rows.txt", 0);
}

int main(void) {
    fuzz_seconds = 120; /* only there to end a hang, which then fails the test */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_stay_mended),
        cmocka_unit_test(each_target_accepts_a_good_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
