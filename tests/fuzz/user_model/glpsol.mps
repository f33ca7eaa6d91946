* Problem:    m
* Class:      MIP
* Rows:       3
* Columns:    4 (4 integer, 3 binary)
* Non-zeros:  10
* Format:     Free MPS
*
NAME m
ROWS
 N profit
 E r[1]
 E e
COLUMNS
 M0000001 'MARKER' 'INTORG'
 x[3] profit 3 r[1] 1
 x[3] e -1
 x['b_c'] profit -1 r[1] 1
 x[a] profit 2.5 r[1] 1
 x[a] e 1
 k profit 1 e 1
 M0000002 'MARKER' 'INTEND'
RHS
 RHS1 r[1] 1 e 2
RANGES
 RNG1 r[1] 1
BOUNDS
 UP BND1 x[3] 1
 UP BND1 x['b_c'] 1
 UP BND1 x[a] 1
 FX BND1 k 2
ENDATA
