begin
  comment Cases that the random programs do not have, or have only rarely;
  integer i, T1; real r; Boolean b; integer array a[0:3]; array m[-1:1, 2:4];
  switch s := one, if i > 0 then two else 30, s[1];

  integer procedure bump; begin i := i + 1; a[0] := a[0] + 1; bump := i end;
  Boolean procedure noisy; begin outstring(1, "noisy "); noisy := true end;
  procedure copied(v, n); value v, n; array v; integer n; outreal(1, v[0] + n);
  procedure widen(y); real y; begin outreal(1, y); y := 7.6; outreal(1, y) end;
  procedure narrow(x); integer x; begin outinteger(1, x); widen(x) end;
  procedure shared(v); reference v; integer v; begin v := v + 1; outinteger(1, v) end;
  procedure leave(l); goto l;
  procedure now(l); value l; label l; begin i := 0; goto l end;
  procedure choose(t, k); leave(t[k]);
  procedure apply(p, x); procedure p; p(x);
  procedure twice(f); outinteger(1, f + f);
  procedure say(text); string text; begin outstring(1, text); outinteger(1, length(text)) end;
  procedure keep(low); value low; integer low;
  begin own integer array o[low:low + 2]; o[low + 1] := o[low + 1] + 5; print(o) end;

  comment The order of evaluation;
  i := 1; outinteger(1, i + bump);
  i := 1; a[i] := bump; a[i] := i := 0; print(a);
  copied(a, bump);
  if b and noisy then outstring(1, "wrong");
  if not b or noisy then outstring(1, "right ");
  print(i, bump, i, "text");
  T1 := 3; m[T1 - 3, T1] := T1 * 2 + T1; print(m);

  comment Types that change on the way;
  r := 2.4; narrow(r); outreal(1, r);
  shared(i); shared(i + 1); shared(4); shared((i)); apply(shared, i); apply(shared, 9); outinteger(1, i);
  twice(bump); apply(say, "a string\n");
  keep(1); keep(2); keep(5); keep(0);

  comment Jumps;
  leave(30); outstring(1, "wrong");
30: i := 1; now(if i = 1 then four else one);
four: choose(s, 3);
two: outstring(1, "two "); goto done;
one: outstring(1, "one "); i := 1; goto s[2];
done:
  for i := 1, 3 step i until 20, i - 9 while i > 0 do
  begin procedure skip; goto again; if i = 6 then skip; outinteger(1, i); again: end
end
