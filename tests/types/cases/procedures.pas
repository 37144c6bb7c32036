program procedures;
type rule = function (x: integer): integer;
var rules: array [1..2] of rule; r: rule;
function double(x: integer): integer; begin double := 2 * x end;
function square(x: integer): integer; begin square := x * x end;
begin
  rules[1] := @double; rules[2] := @square; r := rules[2];
  writeln(rules[1](r(3)))
end.
