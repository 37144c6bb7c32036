begin
  comment A function called by a thunk sees the caller's chain, and called by the body the callee's;
  integer n;
  integer procedure get;
    get := n;
  procedure p(x); integer x;
  begin
    integer n;
    n := 5; outinteger(1, x); outinteger(1, get)
  end;
  n := 1; p(get + 0); p(get)
end
