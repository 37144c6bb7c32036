{$mode iso}
program iso(output);
label 9;
type word3 = packed array [1..3] of char;
var w: word3; loose: array [0..4] of char; numbers: file of integer; notes: text; i, n: integer; c: char;
function next: integer;
begin n := n + 1; if n < 3 then next := next + 1 else next := 0 end;
procedure each(procedure visit(k: integer));
var k: integer;
begin for k := 1 to 5 do visit(k) end;
procedure show(k: integer);
begin if k = 3 then goto 9; write(k:2) end;
begin
  writeln(5, true, 'abcdef':3, (-7) mod 3:2, round(2.5):2, 0.25:9);
  n := 0; writeln(next:1);
  w := 'abc'; unpack(w, loose, 1); loose[4] := 'd'; pack(loose, 2, w); writeln(w, w > 'abc');
  rewrite(numbers); numbers^ := 4; put(numbers); write(numbers, 6);
  reset(numbers); write(numbers^:2); get(numbers); read(numbers, i); writeln(i:2, eof(numbers));
  rewrite(notes); writeln(notes, '12x'); write(notes, 'y'); reset(notes); read(notes, i); write(i:1);
  while not eof(notes) do begin read(notes, c); write('[', c, ']') end;
  each(show);
9: writeln
end.
