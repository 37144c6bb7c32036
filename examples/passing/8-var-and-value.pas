{ Only total is a var parameter. Under which modes does step change too? }
program VarAndValue;
var sum, n: integer;
procedure add(var total: integer; step: integer);
begin
  step := step * 2;
  total := total + step + n
end;
begin
  sum := 0; n := 1;
  add(sum, n);
  writeln(sum, ' ', n)
end.
