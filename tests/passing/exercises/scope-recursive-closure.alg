begin
  comment Two calls of one procedure are alive, and the binding rule chooses between their formals;
  procedure a(i, job); value i; integer i; procedure job;
  begin
    procedure show;
      outinteger(1, i);
    if i = 1 then a(2, show) else if i = 2 then a(3, job) else job
  end;
  procedure nothing; ;
  a(1, nothing)
end
