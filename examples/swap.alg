comment A swap that fails. By name, y stands for a[i] with the i of the moment,
  and x := y has changed i by then. Try --pass=reference;
begin
  integer i;
  integer array a[1:3];

  procedure swap(x, y); integer x, y;
  begin
    integer kept;
    kept := x; x := y; y := kept
  end swap;

  procedure show(title); string title;
  begin
    outstring(1, title);
    outstring(1, "i = "); outinteger(1, i);
    outstring(1, " a = ");
    outinteger(1, a[1]); outinteger(1, a[2]); outinteger(1, a[3]);
    outstring(1, "\n")
  end show;

  i := 1; a[1] := 3; a[2] := 5; a[3] := 7;
  show("before: ");
  swap(i, a[i]);
  show("after:  ")
end
