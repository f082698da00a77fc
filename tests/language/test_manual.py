"""The manual hangs together: its links lead somewhere, and its tables leave nothing out."""

import re

import support
import transcripts

README = support.ROOT / "README.md"
PAGES = sorted(support.ROOT.glob("docs/*.md"))


def prose(page):
    return transcripts.FENCED_BLOCK.sub("", page.read_text(encoding="utf-8"))


def relative_links(text):
    targets = re.findall(r"\]\(([^)]*)\)", re.sub(r"`[^`]*`", "", text))
    return [target for target in targets if "://" not in target]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def table_rows(page):
    return "\n".join(line for line in prose(page).splitlines() if line.startswith("|"))


class Manual(support.GrundyTest):
    def test_every_link_and_anchor_resolves(self):
        for page in [README, *PAGES]:
            for link in relative_links(prose(page)):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_table_in_the_readme_lists_every_page(self):
        self.assertEqual(set(relative_links(table_rows(README))),
                         {f"docs/{page.name}" for page in PAGES})

    def test_the_tables_of_commands_have_every_command_and_option(self):
        rows = table_rows(support.ROOT / "docs" / "commands.md")
        listing = self.grundy("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        commands = re.findall(r"^  ([a-z]+) ", listing, re.MULTILINE)
        self.assertIn("solve", commands)
        for command in commands:
            self.assertRegex(rows, rf"(?m)^\| \[?`{command} ")
            text = self.grundy("help", command).stdout
            for option in re.findall(r"^  (--[a-z]+) ", text, re.MULTILINE):
                self.assertRegex(rows, rf"`{option}[ `]", command)
