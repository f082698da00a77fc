"""Games that fit none of the solvers' shapes: their commands, C programs and sizes."""

import dataclasses


@dataclasses.dataclass
class Game:
    name: str
    command: str  # grundy's arguments; {0}, {1}, ... are a size's numbers, and {last} is {0} - 1
    baseline: str
    full: tuple  # about a second of C
    tenth: tuple
    tiny: tuple

    def at(self, size):
        return self.command.format(*size, last=size[0] - 1), self.baseline.format(*size)


GAMES = [
    Game("irregular guard", "solve games/guarded.game {0}", "guarded {0}",
         (4 * 10**7,), (4 * 10**6,), (1000,)),
    Game("digits through a def", "table games/digits.game --to {last} --summary", "digits {0}",
         (3 * 10**7,), (3 * 10**6,), (1200,)),
    Game("five heaps as a bag", "solve games/bag.game 'heaps([{0}] * 5)'", "bag {0}",
         (32,), (19,), (4,)),
    Game("three jugs", "solve games/pour.game {0} {0} {0}", "pour {0} {0} {0}",
         (130,), (60,), (5,)),
    Game("a mask", "solve games/mask.game {0}", "mask {0}", (2**23 - 1,), (2**20 - 1,), (1023,)),
    Game("Chomp as a list", "solve games/chomp.game 'chomp([{1}] * {0})'", "chomp {0} {1}",
         (10, 12), (9, 10), (4, 5)),
    Game("Chomp with a pass", "solve games/chomp_pass.game 'chomp([{1}] * {0}, 1)'",
         "chomp_pass {0} {1} 1", (10, 11), (9, 9), (4, 5)),
    Game("the last move", "solve games/last_move.game {0} 0", "last_move {0}",
         (2 * 10**6,), (2 * 10**5,), (100,)),
    Game("two numbers that split", "solve games/splits.game {0} {1}", "splits {0} {1}",
         (801, 802), (371, 372), (17, 22)),
    Game("a text of coins", "solve games/coins.game 'coins(\"H\" * {0})'", "coins {0}",
         (22,), (19,), (6,)),
    Game("pegs on a board", "solve games/pegs.game rows={0} columns={1}", "pegs {0} {1}",
         (5, 5), (3, 8), (4, 4)),
    Game("misère squares", "table games/misere_squares.game --to {last} --summary",
         "misere_squares {0}", (4000,), (1400,), (40,)),
    Game("scoring from the ends", "solve games/ends.game 0 {0}", "ends {0}",
         (7500,), (2400,), (40,)),
    Game("a loopy ring", "table games/ring.game cells={0} --to {last} --outcomes --summary",
         "ring {0}", (5000011,), (500009,), (1009,)),
]
