begin
  comment An integer variable stands for a real formal, so where the half is rounded depends on the mode;
  integer n;
  procedure halve(x); real x;
  begin
    x := x / 2; outreal(1, x)
  end;
  n := 5; halve(n); outinteger(1, n)
end
