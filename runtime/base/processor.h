/* Vector code is compiled function by function and chosen as the program runs, so one build works
 * on every processor of its family. */
#ifndef GRUNDY_BASE_PROCESSOR_H
#define GRUNDY_BASE_PROCESSOR_H

#include <stdbool.h>

#if defined(__x86_64__)
#include <immintrin.h>

#define HAS_AVX2_CODE
#define AVX2 __attribute__((target("avx2,bmi,bmi2")))

static inline bool processor_uses_avx2(bool portable) {
    return !portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}
#endif

#endif
