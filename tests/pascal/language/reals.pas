{ Reals are written with the digits of their type, and a half is rounded up. }
uses math, sysutils;
var r: real; s: single;
begin
  r := 1 / 3; s := r;
  writeln(r, s, 1.5, r:10, -r:1, r:0:20);
  r := 1.005; writeln(r:0:2, r:6:0, ' ', r * 1e300:0:2, ' ', -r / 1000:0:2);
  r := 9.96; writeln(r:8, r:4:1);
  writeln(sqrt(2):0:6, ' ', pi:0:6, ' ', power(2, 10):0:0, ' ', floor(-1.5), ' ', ceil(1.2), ' ', max(2, 3), min(0.5, r):4:1);
  writeln(frac(r):0:2, ' ', int(r):0:0, ' ', arctan2(1, 1):0:4, ' ', floattostr(0.25), ' ', floattostr(1e20))
end.
