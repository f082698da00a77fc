/* The default memory budget and number of threads, on made-up copies of what the kernel shows. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "runtime/system/host.h"

static void expect_megabytes(const char *root, size_t megabytes) {
    assert_int_equal(host_memory_share(root), megabytes << 20);
}

/* 300 MB are available, of 8 GB. */
static void a_busy_machine(void **state) {
    (void)state;
    expect_megabytes("tests/hosts/busy", 200);
}

/* Our own group has no limit. The one above allows 1000 MB, and its members hold 400. */
static void nested_control_groups(void **state) {
    (void)state;
    expect_megabytes("tests/hosts/nested", 400);
}

/* A container sees its own group, of 150 MB, at the top of the older hierarchy. */
static void a_container(void **state) {
    (void)state;
    expect_megabytes("tests/hosts/container", 100);
}

/* 1.5 cores in the newer hierarchy. In the older, our group has no quota and the one above has 2.5
 * cores; the group that `cpuset` names has less. */
static void quotas_of_cores(void **state) {
    (void)state;
    assert_int_equal(host_core_quota("tests/hosts/nested"), 2);
    assert_int_equal(host_core_quota("tests/hosts/quota"), 3);
    assert_int_equal(host_core_quota("tests/hosts/busy"), UINT64_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_machine),
        cmocka_unit_test(nested_control_groups),
        cmocka_unit_test(a_container),
        cmocka_unit_test(quotas_of_cores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
