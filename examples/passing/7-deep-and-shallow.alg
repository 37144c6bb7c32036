begin
  comment A passed procedure has three n to choose from: where it is declared,
          where it is passed and where it is called;
  integer n;

  procedure show;
    outinteger(1, n);

  procedure receiver(job); procedure job;
  begin
    integer n;
    n := 3;
    job
  end;

  procedure sender;
  begin
    integer n;
    n := 2;
    receiver(show)
  end;

  n := 1;
  sender
end
