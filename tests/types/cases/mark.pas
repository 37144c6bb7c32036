{ This integer has the bits that mark a cell as unassigned. }
program mark;
procedure show(x: int64); begin writeln(x) end;
procedure run;
var a: array [1..2] of int64; b: int64;
begin
  b := 9220176596602835590; a[1] := b + 1; b := a[1]; show(b)
end;
begin run end.
