{ Jumps, case, directives { and a comment inside a comment }, and procedures as values. }
{$define LOUD}
label done;
type step = function (n: integer): integer;
var i: integer; f: step;
function double(n: integer): integer; forward;
function double(n: integer): integer; begin exit(2 * n) end;
procedure split(n: integer; out tens, ones: integer); begin tens := n div 10; ones := n mod 10 end;
var a, b: integer;
begin
  {$ifdef LOUD} write('LOUD '); {$else} write('quiet '); {$endif}
  {$ifndef FPC} this is not Pascal {$endif}
  for i := 1 to 9 do // a line comment
  begin
    case i of 2: continue; 3..4: write('m'); 7: break else write(i); write('.') end
  end;
  case i of 1: write('never') end;
  f := nil; write(assigned(f)); f := @double; writeln(f(f(i)), f <> nil);
  split(42, a, b); repeat if a > b then goto done; writeln('never') until true;
done:
  writeln(a, b);
  halt;
  writeln(0)
end.
