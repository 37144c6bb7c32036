begin
  comment Only call by need survives: it neither evaluates the actual nor assigns to it;
  integer zero;
  procedure p(x); integer x;
  begin
    outinteger(1, 1); x := 5; outinteger(1, x)
  end;
  zero := 0; p(1 % zero)
end
