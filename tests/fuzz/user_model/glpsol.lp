\* Problem: m *\

Maximize
 profit: + 3 x(3) - x('b_c') + 2.5 x(a) + k
\* constant term = 10 *\

Subject To
 r(1): + x(3) + x('b_c') + x(a) - ~r_2 = 1
 e: - x(3) + x(a) + k = 2

Bounds
 0 <= ~r_2 <= 1
 0 <= x(3) <= 1
 0 <= x('b_c') <= 1
 0 <= x(a) <= 1
 k = 2

Generals
 x(3)
 x('b_c')
 x(a)
 k

End
