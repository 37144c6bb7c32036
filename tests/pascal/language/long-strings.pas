{ An ansistring has any length. Its copies share their characters until one is changed. }
{$H+}
uses sysutils;
type link = ^node; node = record text: string; next: link end;
const greeting: string = 'hello'; two = 'a' + 'b';
var s, t: string; short: string[4]; i: integer; list, p: link; many: array [1..500] of string;

function reversed(s: string): string;
var i: integer;
begin result := ''; for i := length(s) downto 1 do result := result + s[i] end;

procedure swap(var a, b: char);
var c: char;
begin c := a; a := b; b := c end;

procedure spoil(s: string);
begin s[1] := '?'; delete(s, 2, 1); write(s, ' ') end;

begin
  for i := 1 to 3000 do s := s + chr(48 + i mod 10);
  writeln(length(s), s[2999], copy(s, 2500, 3), pos('890', s), length(s + s), length(stringofchar('*', 300)));
  s := greeting; t := s; t[1] := 'j'; spoil(s); swap(s[1], s[5]); writeln(s, t, greeting);
  t := s; s := s + s + '!' + s; insert(t, t, 3); writeln(s, ' ', t);
  t := s; setlength(t, 3); delete(s, 1, 12); short := s + t; writeln(s, ' ', t, ' ', short, ' ', two, s < t);
  t := s; fillchar(t[2], 3, 'x'); str(7:3, many[9]); writeln(s, t, many[9], length(many[10]), low(s), high(s));
  for i := 1 to 12 do begin
    new(p); p^.text := inttostr(i); p^.next := list; list := p;
    if p^.next <> nil then p^.text := p^.text + upcase(trim(' a ')) + p^.next^.text
  end;
  writeln(list^.text); t := ''; t := t + t; writeln(t = '');
  readln(s); t := s; readln(s); writeln(length(t), t[600], s); writeln(reversed(s))
end.
