begin
  comment Conway's game of life on a torus exercises Boolean matrices and small functions with non-local arrays;
  integer size, generation, i, j, alive, seed;
  size := 48;
  begin
    Boolean array now, next[0:size - 1, 0:size - 1];
    integer procedure wrap(k); value k; integer k;
      wrap := if k < 0 then k + size else if k >= size then k - size else k;
    integer procedure neighbours(r, c); value r, c; integer r, c;
    begin integer dr, dc, count;
      count := 0;
      for dr := -1, 0, 1 do for dc := -1, 0, 1 do
        if (dr != 0 | dc != 0) & now[wrap(r + dr), wrap(c + dc)] then count := count + 1;
      neighbours := count
    end;
    seed := 3;
    for i := 0 step 1 until size - 1 do for j := 0 step 1 until size - 1 do
    begin seed := seed * 75 + 74; seed := seed - seed % 65537 * 65537; now[i, j] := seed < 24000 end;
    for generation := 1 step 1 until 180 do
    begin
      for i := 0 step 1 until size - 1 do for j := 0 step 1 until size - 1 do
      begin integer n;
        n := neighbours(i, j); next[i, j] := n = 3 | n = 2 & now[i, j]
      end;
      for i := 0 step 1 until size - 1 do for j := 0 step 1 until size - 1 do
      begin now[i, j] := next[i, j]; if now[i, j] then alive := alive + 1 end
    end
  end;
  outinteger(1, alive); outstring(1, "\n")
end
