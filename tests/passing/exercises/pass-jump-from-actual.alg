begin
  comment Evaluating the second actual jumps away, either before the body starts or in the middle of it;
  integer n;
  integer procedure escape;
  begin
    escape := 0; goto out
  end;
  procedure p(x, y); integer x, y;
  begin
    x := 1; outinteger(1, x); x := y
  end;
  n := 7; p(n, escape);
out:
  outinteger(1, n)
end
