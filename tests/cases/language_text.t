A text field prints so that it can be read back, as numbers if one of them is no character.

  $ cat > word.game <<'END'
  > position word(s: text)
  >   move "{{{reversed(s)}}} {remove_at(s, 0) + s * 2} {sorted(s)} {[s[0]]}" -> nothing
  > END
  $ grundy eval word.game '[word("a\"\\\u{e9}"), word("a\n"), word([97, 7]), word([97, 0]), word("")]'
  [word("a\"\\é"), word("a\n"), word("a\u{7}"), word([97, 0]), word("")]

In a label, what is made from text is shown as text.

  $ grundy solve word.game 'word("bca")' | grep -o '{.*'
  {acb} cabcabca abc [98]

`moves` pairs every bound value with the whole sum, and `options` keeps repeats.

  $ cat > pair.game <<'END'
  > position h(n)
  >   move -> h(n - k) for [k, name] in [[1, "a"], [3, "b"]] where rest = [n - k]
  >   move -> nothing if n == 2
  > END
  $ grundy eval pair.game 'm for m in moves(h(2) + h(0) + h(1))'
  [[1, [97], [1]], h(1) + h(0) + h(1)]
  [[], h(0) + h(1)]
  [[1, [97], [0]], h(2) + h(0) + h(0)]
  $ grundy eval pair.game 'options(2 * h(1))'
  [h(0) + h(1), h(1) + h(0)]
