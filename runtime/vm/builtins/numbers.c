/* Built-ins on numbers and their bits. */
#include "runtime/base/integers.h"
#include "runtime/vm/builtins/groups.h"

static Value checked(Machine *machine, uint64_t result, const char *what) {
    if (result > INT64_MAX) {
        fail_overflow(machine->context, what);
    }
    return value_integer((int64_t)result);
}

BUILTIN(abs) {
    int64_t n = expect_integer(machine, arguments[0], "the argument of abs");
    return checked(machine, magnitude(n), "the absolute value");
}

BUILTIN(gcd) {
    int64_t a = expect_integer(machine, arguments[0], "an argument of gcd");
    int64_t b = expect_integer(machine, arguments[1], "an argument of gcd");
    return checked(machine, common_divisor(magnitude(a), magnitude(b)), "the divisor");
}

BUILTIN(isqrt) {
    uint64_t n = (uint64_t)expect_natural(machine, arguments[0], "the argument of isqrt");
    return value_integer((int64_t)square_root(n));
}

static uint64_t multiply_modulo(uint64_t a, uint64_t b, uint64_t modulus) {
    return modulus >> 32 == 0 ? a * b % modulus : (uint64_t)((Wide)a * b % modulus);
}

/* One round of the Miller-Rabin test, for odd n above the base. */
static bool is_probable_prime(uint64_t n, uint64_t base) {
    int twos = __builtin_ctzll(n - 1);
    uint64_t x = 1;
    for (uint64_t exponent = (n - 1) >> twos; exponent > 0; exponent >>= 1) {
        x = exponent & 1 ? multiply_modulo(x, base, n) : x;
        base = multiply_modulo(base, base, n);
    }
    bool passes = x == 1;
    for (int i = 0; i < twos && !passes; i++) {
        passes = x == n - 1;
        x = multiply_modulo(x, x, n);
    }
    return passes;
}

/* These bases are exact for every 64-bit number, and the first four below 3,215,031,751. */
BUILTIN(is_prime) {
    static const int64_t bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    int64_t n = expect_integer(machine, arguments[0], "the argument of is_prime");
    if (n < 2) {
        return value_truth(false);
    }
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        if (n % bases[i] == 0) {
            return value_truth(n == bases[i]);
        }
    }
    for (size_t i = 0; i < (n < 3215031751 ? 4 : COUNT_OF(bases)); i++) {
        context_spend(machine->context, 10);
        if (!is_probable_prime((uint64_t)n, (uint64_t)bases[i])) {
            return value_truth(false);
        }
    }
    return value_truth(true);
}

/* Zero is given no divisors, so that a rule that takes a divisor needs no guard for heap 0. */
BUILTIN(divisors) {
    int64_t n = expect_natural(machine, arguments[0], "the argument of divisors");
    size_t start = machine->items.count;
    for (int64_t d = 1; d <= n / d; d++) {
        context_spend(machine->context, 1);
        if (n % d == 0) {
            collect(machine, value_integer(d));
        }
    }
    for (size_t i = machine->items.count; i-- > start;) {
        int64_t d = machine->items.items[i].integer;
        if (d != n / d) {
            collect(machine, value_integer(n / d));
        }
    }
    return collected(machine, start);
}

BUILTIN(popcount) {
    uint64_t mask = (uint64_t)expect_natural(machine, arguments[0], "a mask");
    return value_integer(bit_count(mask));
}

BUILTIN(bit_length) {
    int64_t n = expect_natural(machine, arguments[0], "the argument of bit_length");
    return value_integer(bit_length((uint64_t)n));
}

BUILTIN(trailing_zeros) {
    int64_t n = expect_integer(machine, arguments[0], "the argument of trailing_zeros");
    if (n == 0) {
        fail(machine->context, "test for 0 first", "0 has no lowest set bit");
    }
    return value_integer(__builtin_ctzll((uint64_t)n));
}

BUILTIN(bits) {
    size_t start = machine->items.count;
    uint64_t mask = (uint64_t)expect_natural(machine, arguments[0], "a mask");
    for (; mask != 0; mask &= mask - 1) {
        collect(machine, value_integer(__builtin_ctzll(mask)));
    }
    return collected(machine, start);
}
