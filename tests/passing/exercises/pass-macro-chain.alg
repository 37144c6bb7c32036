begin
  comment A macro's actual is passed on, so each of two callees captures one of its names;
  integer k, m;
  procedure inner(y); integer y;
  begin
    integer k;
    k := 30; outinteger(1, y)
  end;
  procedure outer(x); integer x;
  begin
    integer m;
    m := 200; inner(x); inner(x + m)
  end;
  k := 1; m := 2; outer(k + m)
end
