begin
  comment A loop never ends if its controlled variable and its limit are the same variable;
  integer n, rounds;
  procedure count(k, limit); integer k, limit;
    for k := 1 step 1 until limit do rounds := rounds + 1;
  n := 3; rounds := 0; count(n, n); outinteger(1, rounds); outinteger(1, n)
end
