begin
  comment Edit distances between random words exercise dynamic programming, with formals that are not specified;
  integer seed, trial, total;
  integer array s, t[1:120];
  procedure spell(word, length);
  begin integer i;
    for i := 1 step 1 until length do
    begin seed := seed * 75 + 74; seed := seed - seed % 65537 * 65537; word[i] := seed % 16385 end
  end;
  procedure lower(best, other); if other < best then best := other;
  integer procedure distance(a, b, m, n); value m, n; integer m, n;
  begin integer i, j, cost; integer array d[0:m, 0:n];
    for i := 0 step 1 until m do d[i, 0] := i;
    for j := 0 step 1 until n do d[0, j] := j;
    for i := 1 step 1 until m do for j := 1 step 1 until n do
    begin
      cost := d[i - 1, j - 1] + (if a[i] = b[j] then 0 else 1);
      lower(cost, d[i - 1, j] + 1); lower(cost, d[i, j - 1] + 1);
      d[i, j] := cost
    end;
    distance := d[m, n]
  end;
  seed := 1;
  for trial := 1 step 1 until 400 do
  begin spell(s, 120); spell(t, 100); total := total + distance(s, t, 120, 100) end;
  outinteger(1, total); outstring(1, "\n")
end
