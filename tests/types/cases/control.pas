{ Each way out of a with statement gives up the variable. }
{$goto on}
program control;
label 1, 2;
type link = ^node; node = record n: integer end;
var p: link; i, count: integer;

procedure leave; begin goto 2 end;

begin
  count := 0;
  for i := 1 to 5 do begin
    new(p);
    with p^ do begin
      n := i;
      case n of 1: continue; 2..3: count := count + n; else break end
    end;
    dispose(p)
  end;
  with p^ do goto 1;
1: dispose(p); new(p);
  with p^ do leave;
2: dispose(p);
  writeln(count)
end.
