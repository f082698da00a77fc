What only shows as the rules run. An error names the position and the bound names.

  $ echo 'position h(n) move -> h(n / (k - 2)) for k in 1..3' > a.game; grundy eval a.game 'sg(h(3))'
  a.game:1:25: error: division by zero
    1 | position h(n) move -> h(n / (k - 2)) for k in 1..3
      |                         ^~~~~~~~~~~
    hint: test the divisor with an `if` first
    note: in h(3) with k = 2
  [2]
  $ grundy eval nim 'k for x in 0..1, k in 1..4 / x if x > 0' 2>&1 | grep hint
    hint: clauses read left to right: put the `if` before the clause that divides
  $ grundy eval nim 'count(x for x in sorted([1, 2]) if x > 0)' 2>&1 | grep hint
    hint: put the test in front: `count(p for x in xs)`

Types are checked even where the compiler cannot know them.

  $ echo 'use nim def id(x) = [x, nothing, 0][0] position b(x: bool) if not x' > id.game
  $ for query in 'id(true) + 1' 'id(1) == true' 'id([1, [2]]) < [1, 2]' 'id(nim(1)) == 1' \
  >     'if id(1) then 2 else 3' 'x for x in id(1)' 'id(1)[0]' '[1][id(-1)]' 'b(id(0))' 'b(true)' \
  >     'nim(1) + id(2)' 'a where [a, b] = id([1, 2, 3])' 'sum([1 < 2])' 'sg(id([nim(1)]))'
  > do grundy eval id.game "$query" 2>&1 | sed -n 's/.*error: //p'; done
  cannot apply + to a truth and a number
  cannot compare a number with a truth
  cannot compare a list with a number
  cannot compare a game with a number
  a condition must be a truth, not a number
  what `for` runs over must be a list, not a number
  what is indexed must be a list, not a number
  index -1 is outside a list of 1 item
  the field x of b must be a truth, not a number
  b(true) is not a legal position: `not x` is false
  cannot apply + to a game and a number
  cannot unpack a list of 3 into 2 names
  cannot add up truths
  what is solved must be a game, not a list

A cycle is shown, whatever is asked.

  $ echo 'position h(n) move -> h((n + 1) % 3)' > ring.game
  $ for query in 'sg(h(0))' 'remoteness(h(1))'
  > do grundy eval ring.game "$query" 2>&1 | sed -n 's/.*error: //p'; done
  the moves go round in a cycle: h(0) → h(1) → h(2) → h(0)
  the moves go round in a cycle: h(1) → h(2) → h(0) → h(1)

This symmetry is true for k = 1 and false for k = 2, so it is tested again when the param changes.

  $ cat > two.game <<'END'
  > param k = 1
  > position p(a, b) move -> p(a - 1, b) move -> p(a, b - k)
  > symmetry p(b, a)
  > END
  $ grundy eval two.game 'sg(p(2, 1)) for param k in 1..2'
  1
  two.game:3:10: error: this symmetry is false: p(0, 1) has value 0, but p(1, 0) has value 1
  ...
  [2]
