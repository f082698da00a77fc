"""What a row is held to. A target takes a row and returns (what it asks, what was found, met)."""

import math


def faster(times):
    """Against the fastest of the baselines and the outside solvers."""
    def judge(row):
        wanted = f"{times:g}× as fast" if times >= 1 else f"at most {1 / times:g}× the time"
        return wanted, None, row.ratio is not None and row.ratio >= times
    return judge


def seconds(limit):
    return lambda row: (f"{limit:g} s", None, row.grundy.seconds <= limit)


def gigabytes(limit):
    return lambda row: (f"{limit:g} GB", None, row.grundy.peak <= limit * 1e9)


def bytes_a_position(limit, positions):
    """Beyond the memory of the row that the case is `after`."""
    def judge(row):
        found = (row.grundy.peak - row.earlier.grundy.peak) / positions
        return f"{limit} bytes a position", f"{found:.1f}", found <= limit
    return judge


def winning_moves(count):
    def judge(row):
        found = row.grundy.answer["winning"]
        return f"{count} winning moves", str(found), len(found) == count
    return judge


def beats_older(times):
    def judge(row):
        wanted = f"{times:g}× the older program"
        if not row.older or row.older.problem:
            return wanted, row.older.problem if row.older else "needs --older", False
        found = row.older.seconds / row.grundy.seconds
        return wanted, f"{found:.2f}×", found >= times
    return judge


def speed_up(times):
    """Against the row that the case is `after`."""
    def judge(row):
        found = row.earlier.grundy.seconds / row.grundy.seconds
        return f"{times:g}× one thread", f"{found:.2f}×", found >= times
    return judge


def share_of_earlier_c(share):
    """Of the time of the baseline in the row that the case is `after`."""
    def judge(row):
        found = row.grundy.seconds / row.earlier.baselines[0].seconds
        return f"{share:g} of the time of C on {row.earlier.case.name}", f"{found:.2f}", \
            found <= share
    return judge


def growth(row):
    """Time and memory grow no faster than the moves, from the row that the case is `after`."""
    moves = row.moves / row.earlier.moves if row.earlier.moves else math.nan
    time = row.grundy.seconds / row.earlier.grundy.seconds
    memory = row.grundy.peak / row.earlier.grundy.peak
    return (f"grows as the moves, {moves:.1f}×", f"time {time:.1f}×, memory {memory:.1f}×",
            max(time, memory) <= moves)
