{ Under dynamic scope, which r does 'show' print, and how does it find it? }
program Dynamic;
var r: real;

procedure show;
begin
  write(r:6:3)
end;

procedure small;
var r: real;
begin
  r := 0.125;
  show
end;

begin
  r := 0.25;
  show; small; writeln;
  show; small; writeln
end.
