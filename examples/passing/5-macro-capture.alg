begin
  comment Call by name is not textual substitution: a macro confuses the two t;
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
