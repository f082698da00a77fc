/* libFuzzer's way in. $FUZZ_TARGET names the target. */
#include <stdlib.h>

#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    FuzzTarget target = fuzz_target(name != NULL ? name : "game");
    if (target == NULL) {
        abort();
    }
    target(bytes, size);
    return 0;
}
