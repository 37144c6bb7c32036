{ Cutting a text into words exercises characters, sets and short strings. }
program Words(output);
type name = string[16];
var
  line: array[1..4000] of char;
  vowels: set of char;
  current, greatest: name;
  seed, i, pass, count, open: integer;
begin
  seed := 2; vowels := ['a', 'e', 'i', 'o', 'u']; greatest := ''; count := 0; open := 0;
  for i := 1 to 4000 do
  begin
    seed := (seed * 1229 + 351750) mod 1664501;
    if (seed mod 5 = 0) or (i mod 10 = 0) then line[i] := ' ' else line[i] := chr(97 + seed mod 26)
  end;
  for pass := 1 to 900 do
  begin
    current := '';
    for i := 1 to 4000 do
      if line[i] in ['a'..'z'] then current := current + line[i]
      else if length(current) > 0 then
      begin
        count := count + 1;
        if current[length(current)] in vowels then open := open + 1;
        if current > greatest then greatest := current;
        current := ''
      end
  end;
  writeln(count, ' ', open, ' ', greatest)
end.
