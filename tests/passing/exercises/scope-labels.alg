begin
  comment Labels stay static, although the caller has one of the same name;
  procedure leave;
    goto done;
  procedure p;
  begin
    leave;
  done:
    outinteger(1, 1)
  end;
  p; outinteger(1, 2);
done:
  outinteger(1, 3)
end
