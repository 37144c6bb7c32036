{ 'make' returns its nested function. Where is x after 'make' has returned? }
program Closures;
type adder = function (integer): integer;
var a, b: adder;

function make(x: integer): adder;
  function add(y: integer): integer;
  begin
    return x + y
  end;
begin
  return add
end;

begin
  a := make(1);
  b := make(10);
  writeln(a(2), ' ', b(2));
  a := make(100);
  writeln(a(2))
end.
