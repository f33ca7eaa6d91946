\* my_plan *\
Maximize
OBJ: 2 f + inflow + 2.5 pick_(1,_'a') - 1.25 pick_(2,_'b') + 3 pick_(3,_'é')
Subject To
_C1: - inflow + pick_(1,_'a') = 0
_C2: end + f + pick_(1,_'a') >= 1
_dummy: __dummy = 0
_C3: __dummy >= -1
cap_one: pick_(1,_'a') + pick_(2,_'b') + 0.5 pick_(3,_'é') <= 1.5
Bounds
 __dummy = 0
 f = 1
Binaries
end
inflow
pick_(1,_'a')
pick_(2,_'b')
pick_(3,_'é')
End
