{ Loops over arrays, strings and sets, and a string that selects a case. }
type colour = (red, green, blue);
const words: array [3..6] of string[5] = ('add', 'b', 'stop', 'never');
var c: char; i: integer; hue: colour; s: string; long: ansistring; row: array of integer;

function sum(const numbers: array of integer): integer;
var n: integer;
begin result := 0; for n in numbers do result += n end;

begin
  s := 'abc'; long := 'de';
  for c in s do write(c); for c in long + 'f' do write(c); for c in 'gh' do write(c);
  for i in [7, 2..3] do begin if i = 3 then continue; write(i) end;
  for hue in [blue, red] do write(hue);
  for i in row do write('!');
  row := [4, 5]; for i in row do write(i, sum(row));
  writeln;
  for s in words do
    case s of
      'sub', 'add': write('sum ');
      'stop': break;
      'b': write('letter ')
      else write('?')
    end;
  case long of 'd': write(1) else write(2) end;
  writeln
end.
