* gridc model 1
*
* The puzzle: 11x5 map, 17 emitters.
* This model has a solution if and only if that has an answer of at most 3.
* An answer's size is this model's objective plus the offset.
* Solve it, then run: gridc decode MODEL ANSWER
*
* format: mps
* options: encoding=direct presolve=on assist=none seed=1
* at-most: 3
* limit: 3
* offset: 1
* variable-count: 4
* puzzle: nullifier
* text: |eeeee.....e|
* text: |e...e......|
* text: |e...e......|
* text: |e...e......|
* text: |eeeee......|
*
* n_X_Y is a nullifier in column X and row Y, both from 0 at the top left.
*   cover_X_Y says that the emitter there is hit.
* A variable is 1 if what it stands for is chosen; any other is auxiliary.
*   Presolve has chosen what is forced.
* forced: n_10_2
* variables: x1=n_2_1 x2=n_1_2 x3=n_3_2 x4=n_2_3
*
* rows 1 to 4: each row is covered by at least one chosen column
* row 5: the objective is within the bound
*
* checksum: 6b84f356
NAME          gridc
ROWS
 N  obj
 G  c1
 G  c2
 G  c3
 G  c4
 L  c5
COLUMNS
    first     'MARKER'                 'INTORG'
    x1        obj       1
    x1        c1        1
    x1        c2        1
    x1        c5        1
    x2        obj       1
    x2        c1        1
    x2        c3        1
    x2        c5        1
    x3        obj       1
    x3        c2        1
    x3        c4        1
    x3        c5        1
    x4        obj       1
    x4        c3        1
    x4        c4        1
    x4        c5        1
    last      'MARKER'                 'INTEND'
RHS
    rhs       c1        1
    rhs       c2        1
    rhs       c3        1
    rhs       c4        1
    rhs       c5        2
BOUNDS
 UP bound     x1        1
 UP bound     x2        1
 UP bound     x3        1
 UP bound     x4        1
ENDATA
