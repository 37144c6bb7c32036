begin
  comment Five bodies under gravity exercise long real expressions over several vectors;
  integer i, j, tick; real dx, dy, dz, r, pull, energy;
  array x, y, z, u, v, w, mass[1:5];
  for i := 1 step 1 until 5 do
  begin
    x[i] := 4 * (i - 1); y[i] := i / 3; z[i] := 1 / i; mass[i] := if i = 1 then 40 else 0.01 * i;
    v[i] := if i = 1 then 0 else sqrt(40 / x[i])
  end;
  for tick := 1 step 1 until 150000 do
  begin
    for i := 1 step 1 until 4 do for j := i + 1 step 1 until 5 do
    begin
      dx := x[i] - x[j]; dy := y[i] - y[j]; dz := z[i] - z[j];
      r := sqrt(dx ^ 2 + dy ^ 2 + dz ^ 2); pull := 0.001 / (r * r * r);
      u[i] := u[i] - dx * mass[j] * pull; u[j] := u[j] + dx * mass[i] * pull;
      v[i] := v[i] - dy * mass[j] * pull; v[j] := v[j] + dy * mass[i] * pull;
      w[i] := w[i] - dz * mass[j] * pull; w[j] := w[j] + dz * mass[i] * pull
    end;
    for i := 1 step 1 until 5 do
    begin x[i] := x[i] + 0.001 * u[i]; y[i] := y[i] + 0.001 * v[i]; z[i] := z[i] + 0.001 * w[i] end
  end;
  for i := 1 step 1 until 5 do energy := energy + mass[i] * (u[i] ^ 2 + v[i] ^ 2 + w[i] ^ 2);
  outinteger(1, entier(energy * 1#6)); outstring(1, "\n")
end
