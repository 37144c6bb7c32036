begin
  comment A real variable can stand for an integer one, but a Boolean one cannot;
  integer x;
  procedure show;
    outinteger(1, x);
  procedure converts;
  begin
    real x;
    x := 2.5; show
  end;
  procedure clashes;
  begin
    Boolean x;
    x := true; show
  end;
  x := 0; converts; clashes
end
