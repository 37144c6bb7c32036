b̲e̲g̲i̲n̲ c̲o̲m̲m̲e̲n̲t̲ underlined keywords; i̲n̲t̲e̲g̲e̲r̲ i;
  i̲f̲ i = 0 t̲h̲e̲n̲ b̲e̲g̲i̲n̲ i := 12 e̲n̲d̲ of it e̲l̲s̲e̲ i := 3
e̲n̲d̲ of all
