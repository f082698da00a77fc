"""The text that guess offers, with its law written in, must be true with nothing set outside it."""

from support import GrundyTest

TAKE_TWO = "position heap(n)\n  move -> heap(n - k) for k in 1..2"


class GuessEditTest(GrundyTest):
    def edit(self, text, *words):
        return self.answer("guess", self.write("old.game", text), *words)["edit"]

    def proved(self, edit):
        """The kind and the sort of each statement of the new text, all of which are proved."""
        proof = self.answer("prove", self.write("new.game", edit["source"]))
        self.assertEqual((edit["statement"], proof["status"]), ("formula", "proved"))
        return [(it["kind"], it["statement"]) for it in proof["statements"]]

    def test_it_goes_below_its_own_position_and_moves_nothing_else(self):
        above = "# position heap(n)\n" + TAKE_TWO + "  # one or two"
        below = "\ndef start = heap(4)\n\nposition other(n)\n  formula sg = 0\n# the end\n"
        edit = self.edit(above + below, "--to", 99)
        self.assertEqual(edit["source"], above + "\n  formula sg = n % 3" + below)
        self.assertEqual(self.proved(edit), [("heap", "sg"), ("other", "sg")])

    def test_statements_may_share_a_line(self):
        edit = self.edit('position heap(n) code "0.33" position other(n)', "--to", 99)
        self.assertEqual(self.proved(edit), [("heap", "sg")])

    def test_it_replaces_only_a_formula_of_its_sort(self):
        text = TAKE_TWO + "\n  formula sg = d\n    where d = 7\n  formula losing = n % 3 == 0\n"
        edit = self.edit(text, "--to", 99)
        self.assertEqual(self.proved(edit), [("heap", "sg"), ("heap", "losing")])
        self.assertIn("takes the place", edit["remarks"])
        again = self.edit(edit["source"], "--to", 99)
        self.assertEqual((again["source"], again["remarks"]), (edit["source"], ""))

    def test_its_defs_come_with_it(self):
        text = self.answer("examples", "e_and_d")["source"] + "# no line break follows"
        edit = self.edit(text, "--to", 70)
        self.assertGreater(edit["source"].count("\ndef "), text.count("\ndef "))
        self.assertNotIn("formula sg = lowest_gap", edit["source"])
        new = self.write("new.game", edit["source"])
        self.grundy("check", new)

    def test_params_that_were_set_outside_are_written_in(self):
        text = "param S = [1, 2] # takes\nposition heap(n)\n  move -> heap(n - k) for k in S\n"
        edit = self.edit(text, "S=1,3,4")
        self.assertIn("param S = [1, 3, 4] # takes\n", edit["source"])
        self.assertIn("# Claimed only where S == [1, 3, 4].\n", edit["source"])
        self.assertEqual(self.proved(edit), [("heap", "sg")])

    def test_the_law_for_other_params_leaves_no_trace_of_the_last(self):
        text = "param S = [1, 2]\nposition heap(n)\n  move -> heap(n - k) for k in S\n"
        first = self.edit(text, "S=1,3,4")["source"]
        self.assertEqual(self.edit(first, "S=1,4"), {
            **self.edit(text, "S=1,4"), "remarks": "The param `S` gets its present value. It takes "
            "the place of the file's `formula sg`. Under other params it may be false."})

    def test_misere_play_is_written_in_and_puts_out_the_formulas_of_normal_play(self):
        text = TAKE_TWO + "\n  formula losing = n % 3 == 0\nposition end(n) formula losing = true"
        edit = self.edit(text, "--misere", "--to", 99)
        self.assertEqual(self.proved(edit), [("heap", "losing")])
        self.assertIn("formula losing = n % 3 == 1", edit["source"])
        again = self.edit(edit["source"], "--misere", "--to", 99)
        self.assertEqual(again["source"], edit["source"])

    def test_the_law_of_a_kind_that_is_used_is_a_claim(self):
        edit = self.edit("use bash(m = 4)", "--to", 99)
        self.assertEqual(edit["statement"], "claim")
        self.assertIn("sg(bash(n)) == (n % 5)", edit["source"])
        self.grundy("check", self.write("new.game", edit["source"]))

    def test_a_query_has_no_place_in_the_text(self):
        edit = self.edit(TAKE_TWO, "heap(2 * n) for n in 0..99")
        self.assertEqual((edit["source"], edit["statement"]), (None, None))
        self.assertIn("query", edit["remarks"])

    def test_names_are_read_as_the_language_reads_them(self):
        text = "param \uff33 = [1, 2]\nposition \uff48eap(n)\n  move -> heap(n - k) for k in S\n"
        edit = self.edit(text + "def a = 1\ndef b = 2\n", "S=1,3,4")
        self.assertIn("param S = [1, 3, 4]\n", edit["source"])
        self.assertEqual(self.proved(edit), [("heap", "sg")])

    def test_a_second_time_changes_nothing(self):
        for text, bound in (("use bash", 99), (self.answer("examples", "e_and_d")["source"], 70)):
            once = self.edit(text, "--to", bound)["source"]
            self.assertEqual(self.edit(once, "--to", bound)["source"], once)

    def test_a_def_that_only_has_the_name_is_not_taken_for_the_laws(self):
        text = self.answer("examples", "e_and_d")["source"] + "def g(a, b) = 7\n"
        once = self.edit(text, "--to", 70)["source"]
        self.grundy("check", self.write("new.game", once))
        self.assertEqual(self.edit(once, "--to", 70)["source"], once)

    def test_it_warns_of_claims_that_it_may_make_false(self):
        text = "param S = [1, 2]\nposition heap(n)\n  move -> heap(n - k) for k in S\n"
        claim = "claim losing(heap(3))\n"
        for word in ("--misere", "S=1,3,4"):
            self.assertIn("may now be false", self.edit(text + claim, word)["remarks"])
            self.assertNotIn("may now be false", self.edit(text, word)["remarks"])
        self.assertNotIn("may now be false", self.edit(text + claim)["remarks"])

    def test_no_text_is_offered_that_lacks_a_use(self):
        edit = self.edit("", "--use", "nim")
        self.assertIsNone(edit["source"])
        self.assertIn("`use`", edit["remarks"])

    def test_a_law_that_lists_thousands_of_values_is_not_written_in(self):
        edit = self.edit(TAKE_TWO + "  move -> heap(n - 3) if n == 6000\n")
        self.assertIsNone(edit["source"])
        self.assertIn("too long", edit["remarks"])
