\ Which projects to fund, for the most value in millions.
Maximize
 value: 4.5 bridge + 3 clinic + 2.25 library + 5 school - 0.5 survey + 1.5 park
Subject To
 budget: 6 bridge + 3.5 clinic + 2 library + 5.5 school + survey + park <= 12
 bridge_needs_survey: bridge - survey <= 0
 one_site: library + park <= 1
 services: clinic + school >= 1
Binary
 bridge clinic library school survey park
End
