{ A declares B and calls it. Where does each record start, and where does each access link point? }
program Main;
var x, y: integer;
procedure A(n: integer);
var s: integer;
  procedure B;
  var t: integer;
  begin
    t := s + x;
    y := t
  end;
begin
  s := 2 * n;
  B
end;
begin
  x := 1;
  A(5);
  writeln(y)
end.
