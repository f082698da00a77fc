// Small games that several files of tests use.
export const TAKE_TWO = 'position heap(n)\n  move "take {k}" -> heap(n - k) for k in 1..2\n';
export const RUNAWAY = "position heap(n)\n  move -> heap(0) for k in 1..1e18 if k * n % 7 == 8\n";
export const HTML = "<img src=x onerror=window.hacked=1><b>bold</b></script>";
