\ gridc model 2
\
\ The puzzle: lp model, 6 binary variables, 4 constraints, maximised.
\ This model has a solution if and only if that has an answer of at least 9.5.
\ An answer's objective is constant + step * (this model's objective + offset).
\ Solve it, then run: gridc decode MODEL ANSWER
\
\ format: lp
\ options: encoding=direct presolve=on assist=none seed=1
\ step: -0.01
\ constant: 16.25
\ at-least: 9.5
\ limit: 9.5
\ offset: 1625
\ variable-count: 6
\ puzzle: model
\ text: |\ Which projects to fund, for the most value in millions.|
\ text: |Maximize|
\ text: | value: 4.5 bridge + 3 clinic + 2.25 library + 5 school - 0.5 survey + 1.5 park|
\ text: |Subject To|
\ text: | budget: 6 bridge + 3.5 clinic + 2 library + 5.5 school + survey + park <= 12|
\ text: | bridge_needs_survey: bridge - survey <= 0|
\ text: | one_site: library + park <= 1|
\ text: | services: clinic + school >= 1|
\ text: |Binary|
\ text: | bridge clinic library school survey park|
\ text: |End|
\
\ Names are the model's own. One that a solver might misread is respelt, and
\   ends in '#' and its number. broken_N lets row N, a soft clause, be broken.
\ A variable is 1 if what it stands for is chosen; any other is auxiliary.
\ variables: bridge clinic library school survey park
\
\ rows 1 to 4: the model's constraints
\ row 5: the objective is within the bound
\
\ checksum: 5ed40a3d
Minimize
 obj: - 450 bridge - 300 clinic - 225 library - 500 school + 50 survey
   - 150 park
Subject To
\ the model's constraints
 budget: 12 bridge + 7 clinic + 4 library + 11 school + 2 survey + 2 park <= 24
 bridge_needs_survey: bridge - survey <= 0
 one_site: library + park <= 1
 services: clinic + school >= 1
\ the objective is within the bound
 at_most: - 450 bridge - 300 clinic - 225 library - 500 school + 50 survey
   - 150 park <= -950
Binary
 bridge clinic library school survey park
End
