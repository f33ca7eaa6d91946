\ gridc model 1
\
\ The puzzle: 11x5 map, 17 emitters.
\ This model has a solution if and only if that has an answer of at most 3.
\ An answer's size is this model's objective plus the offset.
\ Solve it, then run: gridc decode MODEL ANSWER
\
\ format: lp
\ options: encoding=direct presolve=on assist=none seed=1
\ at-most: 3
\ limit: 3
\ offset: 1
\ variable-count: 4
\ puzzle: nullifier
\ text: |eeeee.....e|
\ text: |e...e......|
\ text: |e...e......|
\ text: |e...e......|
\ text: |eeeee......|
\
\ n_X_Y is a nullifier in column X and row Y, both from 0 at the top left.
\   cover_X_Y says that the emitter there is hit.
\ A variable is 1 if what it stands for is chosen; any other is auxiliary.
\   Presolve has chosen what is forced.
\ forced: n_10_2
\ variables: n_2_1 n_1_2 n_3_2 n_2_3
\
\ rows 1 to 4: each row is covered by at least one chosen column
\ row 5: the objective is within the bound
\
\ checksum: ba005330
Minimize
 obj: n_2_1 + n_1_2 + n_3_2 + n_2_3
Subject To
\ each row is covered by at least one chosen column
 cover_0_0: n_2_1 + n_1_2 >= 1
 cover_4_0: n_2_1 + n_3_2 >= 1
 cover_0_4: n_1_2 + n_2_3 >= 1
 cover_4_4: n_3_2 + n_2_3 >= 1
\ the objective is within the bound
 at_most: n_2_1 + n_1_2 + n_3_2 + n_2_3 <= 2
Binary
 n_2_1 n_1_2 n_3_2 n_2_3
End
