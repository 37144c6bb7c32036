begin
  comment Heat in a plate exercises a stencil over a two-dimensional array;
  integer i, j, sweep; array t[0:61, 0:61];
  for i := 0 step 1 until 61 do t[i, 0] := 100;
  for sweep := 1 step 1 until 2500 do
    for i := 1 step 1 until 60 do
      for j := 1 step 1 until 60 do
        t[i, j] := 0.25 * (t[i - 1, j] + t[i + 1, j] + t[i, j - 1] + t[i, j + 1]);
  outinteger(1, entier(t[30, 30] * 1000000)); outstring(1, "\n")
end
