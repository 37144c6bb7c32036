begin
  comment The two inner blocks are never alive together. Do they need records of their own?;
  integer total, round;
  procedure work(n); value n; integer n;
  begin
    integer i;
    begin
      integer square;
      square := n * n; total := total + square
    end;
    begin
      integer array a[1:2];
      for i := 1, 2 do a[i] := n;
      total := total + a[1] + a[2]
    end
  end;
  for round := 1 step 1 until 10 do work(round);
  outinteger(1, total)
end
