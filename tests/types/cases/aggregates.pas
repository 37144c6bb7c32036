{ Records, arrays and strings are copied as formals and results, with the pointers in them. }
program aggregates;
type cell = ^integer;
     box = record name: string[8]; item: cell; size: array [1..2] of integer end;
var a, b: box; all: array [1..2] of box;

function made(name: string; n: integer): box;
var b: box;
begin
  b.name := name; new(b.item); b.item^ := n; b.size[1] := n; b.size[2] := 2 * n; made := b
end;

function total(x, y: box): integer;
var g: cell;
begin
  new(g); x.size[1] := 0; total := x.item^ + y.item^ + x.size[2] + y.size[2]
end;

begin
  a := made('a long name', 1); b := a; b.size[1] := 7;
  all[1] := made('x', 10); all[2] := made('y', 20);
  writeln(a.name, ' ', a.size[1], ' ', b.size[1], ' ', total(made('p', 3), made('q', 4)), ' ',
          total(all[1], all[2]), ' ', all[1].size[1])
end.
