"""Messages name the true cause and the true place."""

import json

import support

GUARDED = """param most = 9
position p(a, b, xs: bag) if a > 0 and (a <= b and b < most) and 12 / a != 4 and xs[0] == 1
  move -> p(a - 1, b, xs)
  move -> p(a, b - 2, xs)
"""


class Illegal(support.GrundyTest):
    def test_the_first_false_condition_is_named_by_every_command(self):
        game = self.write("g.game", GUARDED)
        for (a, b, xs), cause in [
                ((0, 1, [1]), "`a > 0` is false"), ((2, 1, [1]), "`a <= b` is false"),
                ((2, 9, [1]), "`b < most` is false"), ((3, 3, [5, 1]), "`12 / a != 4` is false"),
                ((2, 2, [3, 2]), "`xs[0] == 1` is false"), ((1, -1, [1]), "b is negative"),
                ((1, 1, [-1, 1]), "xs holds a negative number")]:
            written = f"p({a}, {b}, {xs})"
            wanted = f"p({a}, {b}, {sorted(xs)}) is not a legal position: {cause}"
            for command, *position in [("solve", a, b, *xs), ("explain", a, b, *xs),
                                       ("graph", written), ("play", a, b, *xs), ("eval", written),
                                       ("table", f"{written} for n in 0..1")]:
                self.assertIn(wanted, self.grundy(command, game, *position, status=2).stderr)
            for command in ("solve", game, "-"), ("repl", game):
                self.assertIn(wanted, self.grundy(*command, stdin=written, status=2).stderr)

    def test_it_is_judged_under_the_params_in_force(self):
        game = self.write("g.game", GUARDED)
        error = self.error("eval", game, "p(3, 5, [1]) for param most in [4]")
        self.assertIn("`b < most` is false", error["message"])

    def test_explain_names_it_for_each_cancelled_move(self):
        answer = self.answer("explain", self.write("g.game", GUARDED), 4, 4, 1, "--all")
        self.assertEqual([move["condition"]["text"] for move in answer["cancelled"]],
                         ["12 / a != 4", "a <= b"])


class Lines(support.GrundyTest):
    def test_an_open_bracket_is_placed_in_the_whole_input(self):
        for command, text, line in [(["repl"], "1\n2\n[1,\n(2 +\n3]\n", 4),
                                    (["repl"], "1\n\ndef f = (1\ndef g = 2\n", 3),
                                    (["solve", "nim", "-"], "1\n2\nnim(3\n", 3)]:
            wanted = f"the `(` on line {line} is not closed"
            self.assertIn(wanted, self.grundy(*command, stdin=text, status=2).stderr)
            output = self.grundy(*command, "--json", stdin=text, status=2).stdout
            self.assertEqual([answer["error"]["message"] for answer in
                              map(json.loads, output.splitlines()) if "error" in answer], [wanted])


class SampledText(support.GrundyTest):
    """Delete two different neighbours. With two letters, a game lasts as many moves as there are of
    the rarer; with three, that law is false."""

    RULE = ('position word(s: text) move "cut" -> word(s[..i - 1] + s[i + 2..]) '
            "for i in 0..len(s) - 2 if s[i] != s[i + 1]\n")
    LAW = "formula losing = min(count(c == {} for c in s), count(c == {} for c in s)) % 2 == {}\n"

    def refutation(self, text):
        return self.grundy("check", self.write("g.game", text), status=1).stderr

    def test_a_true_law_stands(self):
        for rest in [self.LAW.format("'0'", "'1'", 0), self.LAW.format("'黑'", "'白'", 0),
                     self.LAW.format("ab[0]", "ab[1]", 0) + 'param ab = "xo" def other = "else"']:
            process = self.grundy("check", self.write("g.game", self.RULE + rest))
            self.assertEqual(process.stderr, "")

    def test_a_false_law_is_refuted_in_the_letters_of_the_file(self):
        law = self.LAW.format("'0'", "'1'", 0)
        self.assertRegex(self.refutation(self.RULE + law.replace("min", "max")),
                         r'for word\("[01]+"\)')
        self.assertRegex(self.refutation(self.RULE + law + 'claim winning(word("21"))'),
                         r'for word\("[01]*2')

    def test_a_range_stands_for_all_its_letters(self):
        text = ("position w(s: text) if all('a' <= c <= 'c' for c in s) "
                "move -> w(s[1..]) if len(s) > 0 and s[0] != 98 formula sg = len(s) % 2")
        self.assertIn('w("b")', self.refutation(text))

    def test_other_characters_are_tried_where_the_file_s_would_test_nothing(self):
        for taken in '"X"', '"XO"', "[]":
            text = ("position w(s: text) move -> w(remove_at(s, i)) for i in indices(s) "
                    f"if s[i] not in {taken} formula sg = 0")
            self.assertRegex(self.refutation(text), r'gives 0 for w\("\w"\), whose value is 1')
