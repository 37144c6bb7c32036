begin
  comment The classic exercise: what is printed under each way of passing parameters?;
  integer a, b;

  procedure p(x, y, z); integer x, y, z;
  begin
    y := y + 1;
    z := z + x
  end;

  a := 2; b := 3;
  p(a + b, a, a);
  outinteger(1, a)
end
