begin
  comment The caller of a formal procedure cannot know the mode, so the temporary is made at run time;
  integer n;
  procedure increase(y); integer y;
  begin
    y := y + 1; outinteger(1, y)
  end;
  procedure apply(f, x); procedure f; integer x;
  begin
    f(x); f(x + 1)
  end;
  n := 1; apply(increase, n); outinteger(1, n)
end
