comment The towers of Hanoi, with strings for the pegs. Try --calls;
begin
  procedure move(n, from, to, spare); value n; integer n; string from, to, spare;
    if n > 0 then
    begin
      move(n - 1, from, spare, to);
      outstring(1, "disc "); outinteger(1, n);
      outstring(1, from); outstring(1, " -> "); outstring(1, to); outstring(1, "\n");
      move(n - 1, spare, to, from)
    end;

  move(3, "left", "right", "middle")
end
