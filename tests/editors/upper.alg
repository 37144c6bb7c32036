BEGIN COMMENT keywords in upper case,
  over two lines; REAL ending, x2;
  ending := 2⏨3 + 1.5#-2 + 1e6;
  IF ending > 0 THEN BEGIN outstring(1, ‘an ‘inner’ string’); outstring(1, "a \" and end") END one
  two ELSE outstring(1, `old `quotes'');
  x2 := 3
END
