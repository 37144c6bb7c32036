begin
  comment Under which modes does this procedure swap i with a[i]?;
  integer i;
  integer array a[1:3];

  procedure swap(x, y); integer x, y;
  begin
    integer t;
    t := x;
    x := y;
    y := t
  end;

  i := 1; a[1] := 3; a[2] := 5; a[3] := 7;
  swap(i, a[i])
end
