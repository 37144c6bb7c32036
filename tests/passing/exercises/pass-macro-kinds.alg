begin
  comment The names of arrays and functions in a macro's actual are captured too;
  integer array a[1:2];
  integer procedure f(n); value n; integer n;
    f := n;
  procedure show(x); integer x;
  begin
    integer array a[1:2];
    integer procedure f(n); value n; integer n;
      f := n + 1;
    a[1] := 30; a[2] := 40; outinteger(1, x)
  end;
  a[1] := 10; a[2] := 20; show(a[f(1)])
end
