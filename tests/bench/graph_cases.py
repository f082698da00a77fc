"""Games on graphs, from the plain rules of the examples."""

import functools
import subprocess

from full_size import Problem, mex, valued

# OEIS A316629 gives the first. The second is from a search of bit masks that agrees with its terms.
LINKED_SQUARES = {10: 4, 100: 9}

# From M. Skala, "Graph Nimors" (2016).
NIMORS = {5: 1, 6: 2, 8: 2, 9: 0}


def node_kayles_value(graph6):
    order = ord(graph6[0]) - 63
    bits = iter("".join(f"{ord(letter) - 63:06b}" for letter in graph6[1:]))
    closed = [1 << v for v in range(order)]
    for v in range(order):
        for u in range(v):
            if next(bits) == "1":
                closed[u] |= 1 << v
                closed[v] |= 1 << u

    @functools.cache
    def value(left):
        return mex(value(left & ~closed[v]) for v in range(order) if left >> v & 1)
    return value(2**order - 1)


def all_graphs(order):
    """Only the last answer is checked, so the list is turned to end on no special graph."""
    lines = subprocess.run(["nauty-geng", "-q", str(order)], capture_output=True, text=True,
                           check=True).stdout.split()
    lines = lines[len(lines) // 3:] + lines[:len(lines) // 3]
    return Problem("solve node_kayles -", valued(node_kayles_value(lines[-1])),
                   {"graphs.g6": "\n".join(lines) + "\n"}, "graphs.g6")


def problems(size):
    """Yields a name, the seconds that it may take, and a function that makes the Problem."""
    count, order = size(100, 10), size(9, 5)
    yield (f"Node Kayles on {count} linked squares", 60,
           functools.partial(Problem, f"solve node_kayles 'graph_kayles(squares({count}))'",
                             valued(LINKED_SQUARES[count])))
    yield f"Node Kayles on all graphs of order {order}", 10, functools.partial(all_graphs, order)
    for n in size((8, 9), (5, 6)):
        yield (f"Graph Nimors on K{n}", 10,
               functools.partial(Problem, f"solve nimors 'network=complete({n})'",
                                 valued(NIMORS[n])))
