{ Initial values, sets, variants, dynamic and open arrays, and the sizes of Free Pascal. }
type colour = (red, green, blue);
     point = record x, y: integer end;
     shape = record c: char; case round: boolean of true: (radius: real); false: (corner: point) end;
     row = array of integer;
const origin: point = (x: 1; y: 2);
      names: array [colour] of string[5] = ('red', 'green', 'blue');
      fixed: array [0..2] of integer = (7, 8, 9);
      vowels = ['a', 'e'] + ['i'];
var c: colour; s: shape; grid: array of row; r: row; seen: set of colour;
function counter: integer;
const calls: integer = 0;
begin inc(calls); counter := calls end;
function total(a: array of integer): integer;
var i: integer;
begin result := 0; for i := low(a) to high(a) do inc(result, a[i]) end;
function swapped(const p: point): point;
begin with p do begin result.x := y; result.y := x end end;
begin
  for c := high(colour) downto low(colour) do write(c, '=', names[c], ord(c), ' ');
  counter; counter; writeln(counter, 'e' in vowels, 'b' in vowels);
  seen := [red]; include(seen, blue); writeln(seen = [red, blue], seen - [red] <= [blue], green in seen);
  s.round := false; s.corner := swapped(origin); writeln(s.corner.x, swapped(s.corner).x);
  setlength(grid, 2, 3); r := grid[1]; r[2] := 5; grid[0] := fixed;
  writeln(total(grid[1]), ' ', total(grid[0]), ' ', total(fixed), ' ', total([1, 2]), ' ', total([]), ' ', length(grid));
  fillchar(r[1], 2 * sizeof(integer), 1); writeln(r[0], ' ', r[2]);
  writeln(sizeof(shape), ' ', sizeof(colour), ' ', sizeof(names), ' ', sizeof(seen), ' ', sizeof(string))
end.
