"""The manual's examples, and a notebook in a real kernel."""

import doctest
import json
import os
import pathlib
import re
import sys
import unittest
import xml.etree.ElementTree

import nbclient
import nbformat
import support
from traitlets.config import Config

MANUAL = (support.ROOT / "docs/python.md").read_text(encoding="utf-8")


def execute(*sources):
    """The outputs of each cell, from a kernel of this Python, which has the package."""
    kernel = pathlib.Path("kernels/here/kernel.json")
    kernel.parent.mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel.write_text(json.dumps({"argv": command, "display_name": "here", "language": "python"}))
    os.environ["JUPYTER_PATH"] = os.getcwd()
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.NotebookClient(notebook, kernel_name="here", allow_errors=True,
                            timeout=support.PATIENCE, startup_timeout=support.PATIENCE,
                            config=Config({"KernelManager": {"transport": "ipc"}})).execute()
    return [cell.outputs for cell in notebook.cells]


class Documents(unittest.TestCase):
    def test_manual(self):
        text = re.sub(r"^```.*", "", MANUAL, flags=re.MULTILINE)
        examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", "docs/python.md", 0)
        outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
        self.assertEqual((outcome.failed, outcome.attempted), (0, MANUAL.count("\n>>> ")))

    def test_a_notebook_proves_the_period_of_kayles(self):
        start, look, period, table, sweep, plot, graph, slip, reloaded, unnamed, value = execute(
            "import grundy",
            re.search(r"^%%grundy.*?(?=```)", MANUAL, re.MULTILINE | re.DOTALL)[0],
            "p = pins.period(); print(p.status, p.preperiod, p.period)",
            "pins.table(to=5)", "pins.sweep(widest=[1, 2])", "pins.plot(to=30)", "pins.graph(3)",
            "%%grundy\nposition h(n)\n  move -> g(n)",
            "%load_ext grundy\nlast = 2",
            "%%grundy S={1, last} misere=True\nparam S = [1]\n"
            'position h(n) move "{k}" -> h(n - k) for k in S',
            "game.table(to=4).values")
        self.assertEqual(start, [])
        self.assertIn("Period 12, preperiod 71: proved.", look[0].data["text/plain"])
        self.assertEqual(period[0].text, "proved 71 12\n")
        self.assertIn("<tr><td>5</td><td>4</td></tr>", table[0].data["text/html"])
        self.assertIn("<td>proved</td><td>71</td><td>12</td>", sweep[0].data["text/html"])
        for picture in (plot, graph):
            root = xml.etree.ElementTree.fromstring(picture[0].data["image/svg+xml"])
            self.assertEqual(root.tag, "{http://www.w3.org/2000/svg}svg")
        self.assertRegex(slip[0].evalue, "^<rules>:3:11: ")
        self.assertEqual(reloaded, [])
        self.assertIn("misère", unnamed[0].data["text/plain"])
        self.assertEqual(value[0].data["text/plain"], "['N', 'P', 'N', 'N', 'P']")


if __name__ == "__main__":
    unittest.main()
