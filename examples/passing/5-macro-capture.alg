begin
  comment There are two t. Do call by name and a macro give the same result?;
  integer s, t;

  procedure swap(x, y); integer x, y;
  begin
    integer t;
    t := x;
    x := y;
    y := t
  end;

  s := 1; t := 2;
  swap(s, t)
end
