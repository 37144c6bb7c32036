{ What programs for Turbo Pascal and for contests often use. }
uses math, sysutils;
type link = ^node; node = record key: integer; next: link end;
var a, b: array [1..12] of longint; m: array [1..2, 1..2] of word; s: string; t: ansistring;
    r: array [0..2] of node; p: link; w: word; n: longint; y: byte; i: integer; f: text;

procedure show(const v: array of longint);
var copy: array [0..11] of longint;
begin
  move(v, copy, sizeof(v));
  for i := 0 to 11 do write(copy[i], ' ');
  writeln
end;

begin
  w := $1234; n := -2; y := $AB;
  writeln(lo(w), ' ', hi(w), ' ', lo(n), ' ', hi(n), ' ', lo(y), ' ', hi(y), ' ', 1 << 4, ' ', w >> 4);
  writeln(lo(258), ' ', hi(258), ' ', hi($123456), ' ', hi(17), ' ', hi(w + 1), ' ', hi(200), ' ', lo(-2), ' ', hi(shortint(n)));
  filldword(a, 12, 70000); fillword(a[3], 18, 1); show(a);
  filldword(m, 2, $10002); writeln(m[2, 1], m[2, 2]);
  for i := 1 to 12 do a[i] := i;
  move(a[1], a[2], 3 * sizeof(longint)); move(a[9], a[8], 16); b := a; move(a[11], b, 8); show(b);
  s := 'abcdef'; t := 'uvwxyz'; move(s[2], t[1], 3); move(t[5], s[5], 2); writeln(s, t);
  new(p); (p^).next := p; (p^.next)^.key := 7;
  r[0] := p^; move(r[0], r[1], sizeof(node)); writeln(r[1].next^.key);
  writeln(paramcount, '[', paramstr(1), ']', randomrange(5, 6), randomrange(3, 3));
  assign(f, 'no such folder/no such file');
  {$I-} reset(f); {$I+}
  writeln(ioresult, ioresult, fileexists('no such file'))
end.
