{ Dynamic arrays that are copied, and a number that is taken apart through a variant. }
type row = array of integer;
const start: row = (1, 2, 3, 4);
var a, b: row; name: packed array [1..4] of char;
    v: record case boolean of true: (whole: longint); false: (parts: array [0..3] of byte) end;
begin
  a := start; b := copy(a, 1, 2); b[0] := 9; writeln(length(b), b[0], b[1], a[1], length(copy(a)), length(copy(a, 3, 9)));
  a := [5, 6]; b := a; b[0] := 7; writeln(a[0], high(a), start[0]);
  v.whole := 258; write(v.parts[0], v.parts[1], ' '); v.parts[2] := 1; writeln(v.whole);
  readln(name); writeln(name[2], ord(name[4]))
end.
