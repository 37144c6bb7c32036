{ A copy of a dynamic array shares its elements, until setlength gives it its own. }
program dynamic;
type row = array of integer;
var a, b: row; m: array of row; f: array [5..7] of integer; i: integer;

function sum(x: array of integer): integer;
var i: integer;
begin
  result := 0;
  for i := 0 to high(x) do begin result := result + x[i]; x[i] := 0 end
end;

procedure twice(var x: array of integer);
var i: integer; junk: row;
begin
  setlength(junk, 50);
  for i := 0 to high(x) do x[i] := 2 * x[i]
end;

begin
  for i := 1 to 40 do begin setlength(a, i); a[i - 1] := i end;
  b := a; b[0] := 101; setlength(b, 40); b[1] := 0;
  setlength(m, 3, 4); m[2][3] := 5; setlength(m, 20); twice(m[2]);
  f[5] := 1; f[6] := 2; f[7] := 3; twice(f);
  writeln(sum(a), ' ', sum(b), ' ', a[1], ' ', m[2][3], ' ', m[0][0], ' ', length(m[19]), ' ', sum(f))
end.
