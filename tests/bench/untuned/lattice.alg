begin
  comment Heat in a cube exercises an array of rank three, and a sum in the manner of Jensen;
  integer i, j, k, sweep; array t[0:21, 0:21, 0:21];
  real procedure sum(index, from, to, term); value from, to; integer index, from, to; real term;
  begin real s; s := 0; for index := from step 1 until to do s := s + term; sum := s end;
  real total;
  for i := 0 step 1 until 21 do for j := 0 step 1 until 21 do t[i, j, 0] := 100;
  for sweep := 1 step 1 until 300 do
  begin
    for i := 1 step 1 until 20 do for j := 1 step 1 until 20 do for k := 1 step 1 until 20 do
      t[i, j, k] := (t[i - 1, j, k] + t[i + 1, j, k] + t[i, j - 1, k] + t[i, j + 1, k] + t[i, j, k - 1] + t[i, j, k + 1]) / 6;
    total := total + sum(i, 1, 20, sum(j, 1, 20, sum(k, 1, 20, t[i, j, k])))
  end;
  outinteger(1, entier(total)); outstring(1, "\n")
end
