comment One body, called in two ways. By value, next is evaluated once, at the
  call. By name, it is evaluated at each use, or never if there is none;
begin
  integer count;

  integer procedure next;
    next := count := count + 1;

  integer procedure twice copied(x); value x; integer x;
    twice copied := x + x;

  integer procedure twice named(x); integer x;
    twice named := x + x;

  integer procedure ignore(x); integer x;
    ignore := 0;

  count := 0;
  outstring(1, "by value: "); outinteger(1, twice copied(next));
  count := 0;
  outstring(1, "\nby name:  "); outinteger(1, twice named(next));
  outstring(1, "\nunused:   "); outinteger(1, ignore(1 % 0));
  outstring(1, "\n")
end
