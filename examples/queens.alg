comment Eight queens. At the first solution, a jump to a label parameter leaves
  all nine activations of place at once;
begin
  integer array column[1:8];
  Boolean array file[1:8], rising[2:16], falling[-7:7];
  integer row;

  procedure place(row, found); value row; integer row; label found;
  begin
    integer c;
    if row > 8 then goto found;
    for c := 1 step 1 until 8 do
      if !(file[c] | rising[row + c] | falling[row - c]) then
      begin
        column[row] := c;
        file[c] := rising[row + c] := falling[row - c] := true;
        place(row + 1, found);
        file[c] := rising[row + c] := falling[row - c] := false
      end
  end place;

  place(1, solved);
  fault("there is no solution for", 8);
solved:
  for row := 1 step 1 until 8 do
  begin
    integer c;
    for c := 1 step 1 until 8 do
      if c = column[row] then outstring(1, " Q") else outstring(1, " .");
    outstring(1, "\n")
  end
end
