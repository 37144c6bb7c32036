begin
  comment Each level of a recursion adds a changing global to what it was given;
  integer g;
  integer procedure f(n, sum); value n; integer n, sum;
    if n = 0 then f := sum
    else begin g := g + 1; f := f(n - 1, sum + g) end;
  g := 0; outinteger(1, f(3, g)); outinteger(1, g)
end
