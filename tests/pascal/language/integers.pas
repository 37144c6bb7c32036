{ Each kind of integer, its bits, and the casts between them. }
var b: byte; s: shortint; w: word; i: longint; c: cardinal; n: int64; q: qword;
begin
  b := 200; s := -3; w := 40000; i := -8; c := 4000000000; n := 1 shl 40;
  writeln(b + w, ' ', not b, ' ', not s, ' ', i shr 1, ' ', i shl 29, ' ', c shr 4, ' ', n shr 38, ' ', w xor b);
  writeln(i div 3, ' ', i mod 3, ' ', -i and 12, ' ', byte(i), ' ', shortint(b), ' ', longint(c), ' ', ord(boolean(b)) <> 0);
  writeln($FF, ' ', &17, ' ', %101, ' ', low(int64), ' ', high(word), ' ', maxint, ' ', sqr(i), ' ', abs(i));
  q := high(qword); dec(q, 5);
  writeln(q, ' ', q div 10, ' ', q mod 10, ' ', q shr 60, ' ', q > 1, ' ', q / 1e19:0:3, ' ', odd(q));
  i := 1; i += 4; i *= 3;
  writeln(i, ' ', round(2.5), ' ', round(3.5), ' ', trunc(-2.7));
  for b := 254 to 255 do write(b, ' ');
  writeln(b)
end.
