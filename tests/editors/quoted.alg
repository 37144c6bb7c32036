'BEGIN' 'COMMENT' keywords in quotes, as on punched cards; 'REAL' X1; 'BOOLEAN' B;
  X1 := 1.5'10'3 + .25;
  B := X1 'LESS' 2 'AND' 'TRUE';
  'IF' B 'THEN' 'BEGIN' OUTSTRING(1, '('A '('NESTED')' STRING; 12')') 'END' OF THEN 'ELSE' 'GO TO' L;
L: 'END' OF THE PROGRAM
