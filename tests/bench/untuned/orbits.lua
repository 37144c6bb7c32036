local sqrt = math.sqrt
local x, y, z, u, v, w, mass = {}, {}, {}, {}, {}, {}, {}
for i = 1, 5 do
  x[i], y[i], z[i], mass[i] = 4.0 * (i - 1), i / 3, 1 / i, i == 1 and 40.0 or 0.01 * i
  u[i], v[i], w[i] = 0.0, i == 1 and 0.0 or sqrt(40 / x[i]), 0.0
end
for _ = 1, 150000 do
  for i = 1, 4 do for j = i + 1, 5 do
    local dx, dy, dz = x[i] - x[j], y[i] - y[j], z[i] - z[j]
    local r = sqrt(dx * dx + dy * dy + dz * dz)
    local pull = 0.001 / (r * r * r)
    u[i] = u[i] - dx * mass[j] * pull; u[j] = u[j] + dx * mass[i] * pull
    v[i] = v[i] - dy * mass[j] * pull; v[j] = v[j] + dy * mass[i] * pull
    w[i] = w[i] - dz * mass[j] * pull; w[j] = w[j] + dz * mass[i] * pull
  end end
  for i = 1, 5 do x[i] = x[i] + 0.001 * u[i]; y[i] = y[i] + 0.001 * v[i]; z[i] = z[i] + 0.001 * w[i] end
end
local energy = 0.0
for i = 1, 5 do energy = energy + mass[i] * (u[i] * u[i] + v[i] * v[i] + w[i] * w[i]) end
io.write(math.floor(energy * 1e6), " \n")
