comment An own variable outlives its block, so fib remembers every result that it
  has found. Without that, fib(90) would take centuries;
begin
  integer procedure fib(n); value n; integer n;
  begin
    own integer array known[0:90];
    if known[n] = 0 then
      known[n] := if n < 2 then n else fib(n - 1) + fib(n - 2);
    fib := known[n]
  end fib;

  integer n;

  for n := 10, 50, 90 do
  begin
    outinteger(1, n); outinteger(1, fib(n)); outstring(1, "\n")
  end
end
