"""Work that is shared among threads. `make test-threads` runs it under ThreadSanitizer."""

from support import GrundyTest


class Threads(GrundyTest):
    def test_two_threads_give_the_values_of_one(self):
        """At 60,000 heaps no second thread has yet joined in; at 200,000 it has."""
        for code, portable in [("0.6", "0"), ("0.354", "0"), ("0.104", "1")]:
            one, two = (self.grundy("table", code, "--to", 200000, "--format", "bfile", "--threads",
                                    threads, env={"GRUNDY_PORTABLE": portable}).stdout
                        for threads in (1, 2))
            self.assertEqual(len(one.splitlines()), 200001)
            self.assertTrue(one == two, code)

    def test_a_limit_stops_them_all(self):
        for command in [("period", "0.354", "--to", "1e9", "--time", "1"),
                        ("period", "0.354", "--to", "1e9", "--memory", "1M")]:
            self.assertEqual(self.grundy(*command, "--threads", 2, status=3).stdout, "")
