"""Each example answers at the size of its contest problem, and the move it shows does win."""

import json
import re
import shlex

import support
import full_size


class FullSizeTest(support.GrundyTest):
    def solve(self, name):
        problem = full_size.build(name)
        problem.write(self.folder)
        lines = (self.folder / problem.stdin).read_text() if problem.stdin else ""
        output = self.grundy(*shlex.split(problem.command), "--json", stdin=lines).stdout
        self.assertEqual(output.count("\n"), max(lines.count("\n"), 1))
        answer = json.loads(output.splitlines()[-1])
        self.assertEqual({key: answer[key] for key in problem.known}, problem.known)
        if problem.has_move:
            self.assertTrue(answer["moves"])
        if problem.is_lost and answer["moves"]:
            left = [int(number) for number in re.findall(r"\d+", answer["moves"][0]["to"])]
            self.assertTrue(problem.is_lost(left))

    def test_long_positions_are_brief_in_text_and_whole_in_json(self):
        heaps = range(1, 10**4 + 1)
        self.write("in", " ".join(map(str, heaps)))
        for game, whole in [("nim", " + ".join(f"nim({n})" for n in heaps)),
                            ("staircase", f"staircase({[2 * n for n in heaps]})")]:
            given = "@in" if game == "nim" else "[2 * n for n in 1..10000]"
            self.assertLess(len(self.grundy("solve", game, given).stdout), 5000)
            self.assertEqual(self.answer("solve", game, given)["position"], whole)

    def test_a_long_chain_keeps_its_order(self):
        chain = " + ".join(f"[{n}]" for n in range(3000))
        self.write("chain.game", f"def xs = {chain}")
        self.assertEqual(json.loads(self.grundy("eval", "chain.game", "xs").stdout),
                         list(range(3000)))


for problem_name in full_size.PROBLEMS:
    setattr(FullSizeTest, "test_" + re.sub(r"\W+", "_", problem_name, flags=re.ASCII),
            lambda self, name=problem_name: self.solve(name))
