{ Only a pointer to a field keeps the object alive, and it follows the object when that moves. }
program inside;
type pair = record a, b: integer; row: array [1..3] of integer end;
var p: ^pair; q, r, s: ^integer; x, i: integer;

procedure litter;
var g: ^pair; i: integer;
begin for i := 1 to 20 do new(g) end;

begin
  litter;
  new(p); p^.a := 1; p^.b := 2; p^.row[3] := 3;
  q := @p^.b; r := @p^.row[3]; s := @x;
  p := nil;
  litter;
  q^ := q^ * 10 + r^; s^ := q^ + 1;
  writeln(q^, ' ', r^, ' ', x, ' ', s = @x, ' ', q = r)
end.
