{ Evaluating a formula exercises a tree of variant records, case and recursion. }
program Formula(output);
type
  kind = (number, unknown, sum, product);
  term = ^node;
  node = record
    case form: kind of
      number: (value: integer);
      unknown: ();
      sum, product: (left, right: term)
  end;
var seed, x, total: integer; root: term;

function Grow(depth: integer): term;
var t: term;
begin
  seed := (seed * 1229 + 351750) mod 1664501;
  new(t);
  if depth = 0 then
    if odd(seed) then t^.form := unknown else begin t^.form := number; t^.value := seed mod 100 end
  else
  begin
    if odd(seed) then t^.form := sum else t^.form := product;
    t^.left := Grow(depth - 1); t^.right := Grow(depth - 1)
  end;
  Grow := t
end;

function Evaluate(t: term): integer;
begin
  case t^.form of
    number: Evaluate := t^.value;
    unknown: Evaluate := x;
    sum: Evaluate := (Evaluate(t^.left) + Evaluate(t^.right)) mod 10007;
    product: Evaluate := Evaluate(t^.left) * Evaluate(t^.right) mod 10007
  end
end;

begin
  seed := 9; total := 0; root := Grow(9);
  for x := 1 to 5000 do total := total + Evaluate(root);
  writeln(total)
end.
