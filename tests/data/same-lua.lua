-- What once differed between builds of Lua, or from Lua itself. It leaves c = (10, 1, 2).
assert(math.pow(2, 10) == 1024 and math.log10(1000) == 3 and math.atan2(0, 1) == 0)
assert(math.cosh(0) == 1 and math.sinh(0) == 0 and math.tanh(0) == 0)
local fraction, exponent = math.frexp(48)
assert(fraction == 0.75 and exponent == 6 and math.ldexp(fraction, exponent) == 48)
assert("1.5" + 1 == 2.5 and "3" * "4" == 12 and -"2" == -2)
assert(("x").rep == nil and ("%d"):format(7) == "7")
for i, value in ipairs({5}) do assert(i == 1 and value == 5) end
for i, value in ipairs(b) do c[i] = value + i end
