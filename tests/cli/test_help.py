"""`grundy help TOPIC` finds every word of the language, and prints the manual's own text."""

import json
import re

import support
from test_install import command_names, found_in, option_names


def words_of(text):
    return re.findall(r"\w+", re.sub(r"\]\([^)]*\)", "", text))


class Topics(support.GrundyTest):
    def help(self, *topic):
        return self.grundy("help", *topic).stdout

    def test_every_keyword_and_built_in_is_explained_from_the_reference(self):
        words = (found_in("lang/syntax/lexer.l", r'^"([a-z_]+)"\s+return')
                 | found_in("runtime/vm/builtins.c", r'^    \{"(\w+)",'))
        self.assertGreater(len(words), 50)
        self.assertIn("graph(edges", self.help("graphs"))
        for word in words - {"graph"}:  # which is a command too
            text = self.help(word)
            self.assertIn("(language.md)" if word not in ("misere", "loopy") else "Means:", text)
            self.assertRegex(text, rf"`[^`]*\b{word}\b", word)

    def test_every_option_is_a_topic(self):
        for option in option_names() - {"--help", "--version"}:
            self.assertRegex(self.help(option), rf"(?s)^{option}\b.*\nIt is for .*`{option}")
        self.assertEqual(self.help("memory"), self.help("--memory"))
        self.assertIn("It is for table.", self.help("--against"))

    def test_every_page_is_printed_whole(self):
        for page in support.ROOT.glob("docs/*.md"):
            topic = page.name if page.stem in command_names() else page.stem
            shown = iter(words_of(self.help(topic)))
            text = re.sub(r"(?m)^(```.*|!\[.*|\|.*\n\|[-:|]+)$", "", page.read_text())
            self.assertEqual([word for word in words_of(text) if word not in shown], [], topic)

    def test_a_topic_gets_its_part_and_no_other(self):
        for topic, wanted in [("genus", "[4, 1, 4, 6]"), ("partitions", "Ascending lists"),
                              ("Misère", "Tame games"), ("wild games", "do not cancel"),
                              ("**", "Power;"), ("|", "Bitwise or;"), ("bag", "sorted on the way"),
                              ("checkpoints", "--checkpoint"), ("saltus", "certificate")]:
            text = self.help(*topic.split())
            self.assertIn(wanted, text)
            self.assertNotIn("popcount", text)
            self.assertNotIn("](", text)

    def test_an_unknown_topic_gets_advice(self):
        self.assertIn("`partitions`", self.error("help", "partitons")["hint"])
        for topic in "zzzz", "", "`" * 3:
            self.assertIn("help language", self.error("help", topic)["hint"])

    def test_the_repl_has_the_same(self):
        for topic in "genus", "--plain", "wild games":
            answer = self.grundy("repl", "--json", stdin=f"help {topic}\n").stdout
            self.assertEqual(json.loads(answer), {"help": self.help(*topic.split())})
