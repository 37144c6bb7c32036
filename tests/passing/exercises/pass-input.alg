begin
  comment A standard procedure assigns to a formal as any other would;
  integer n;
  procedure fetch(x); integer x;
    ininteger(0, x);
  n := 0; fetch(n); outinteger(1, n)
end
