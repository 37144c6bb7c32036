begin
  comment The subscript of the actual changes before the first use and again before the second;
  integer i;
  integer array list[1:3];
  procedure p(x); integer x;
  begin
    i := i + 1; x := x + 10; i := i + 1; outinteger(1, x)
  end;
  for i := 1, 2, 3 do list[i] := i;
  i := 1; p(list[i]);
  for i := 1, 2, 3 do outinteger(1, list[i])
end
