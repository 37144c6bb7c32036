begin
  comment Only a caller declares the name, as a formal, and at the last call nobody does;
  integer n;
  procedure bump;
    depth := depth + 1;
  procedure p(depth); integer depth;
  begin
    bump; outinteger(1, depth)
  end;
  n := 1; p(n); outinteger(1, n); bump
end
