begin integer i, j; integer array a[1:9];
  procedure p(x, y); integer x, y;
  begin integer j; j := 5; x := x + 1; i := i + 1; y := y + j; outinteger(1, x + y) end;
  i := j := 1; a[1] := 10; a[2] := 20; a[3] := 30;
  p(i, a[i + j - 1]);
  outinteger(1, i); outinteger(1, a[1]); outinteger(1, a[2]); outinteger(1, a[3])
end
