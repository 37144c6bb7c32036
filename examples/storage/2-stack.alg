begin
  comment Each activation of a recursive procedure needs a record of its own;
  integer procedure sum(n); value n; integer n;
    if n = 0 then
      sum := 0
    else
      sum := n * n + sum(n - 1);
  outinteger(1, sum(2))
end
