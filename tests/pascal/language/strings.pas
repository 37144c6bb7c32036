{ Short strings, long strings and arrays of characters. }
uses sysutils;
const greeting = 'it''s' + #32 + 'here';
var s: string; t: string[4]; long: ansistring; a: array [1..3] of char; i, code: integer; r: real;
begin
  s := greeting; t := s;
  writeln(t, length(greeting), s[3], s[2..4], upcase(s), 'abcdef':3, 'x':3, s < t, 'b' > 'abc');
  insert(s, s, 3); writeln(s); delete(s, 5, 99); writeln(s, copy(s, 0, 2), copy(s, 9, 2), pos('t', s));
  a := 'xyz'; s := a; s[0] := #2; writeln(a, s, a = 'xyz');
  for i := 1 to 300 do begin long := long + 'x'; s := s + 'x' end;
  writeln(length(long), ' ', length(s));
  val('-12.5e1', r, code); writeln(r:0:1, code); val('', i, code); writeln(code); val('$1f', i, code); writeln(i);
  str(r:8:2, s); writeln('[', trim(s), ']', strtoint('42') + strtointdef('x', 1), inttostr(-7), stringofchar('=', 3))
end.
