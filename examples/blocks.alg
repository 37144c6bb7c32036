comment Nested blocks, with arrays whose bounds are known only at the block's
  entry. The two inner blocks share their cells. Try --layout and --stack-at=show;
begin
  procedure pascal(n); value n; integer n;
  begin
    integer array row[0:n];
    integer i;

    begin
      integer array triangle[0:n, -1:n];
      integer j;
      triangle[0, 0] := 1;
      for i := 1 step 1 until n do
        for j := 0 step 1 until i do
          triangle[i, j] := triangle[i - 1, j - 1] + triangle[i - 1, j];
      for j := 0 step 1 until n do row[j] := triangle[n, j]
    end;

    begin
      real array share[0:n];
      for i := 0 step 1 until n do share[i] := row[i] / 2 ^ n;
    show:
      for i := 0 step 1 until n do outreal(1, share[i]);
      outstring(1, "\n")
    end
  end pascal;

  pascal(2);
  pascal(4)
end
