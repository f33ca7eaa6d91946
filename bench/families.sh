# shellcheck shell=bash
# Seeded families of weighted 0-1 models, for benchmark scripts. It follows lib.sh.

# make_model KIND:SIZE writes $WORK/model.opb, and $WORK/model with the objective's terms and then a row
# to a line.
make_model() {
  awk -v kind="${1%:*}" -v n="${1#*:}" '
    function pick(low, high) { seed = seed * 48271 % 2147483647; return low + seed % (high - low + 1) }
    function term(weight, key) {
      if (!(key in number)) number[key] = ++count
      row = row sprintf("%+d x%d ", weight, number[key])
    }
    function cell(weight, x, y) { if (x >= 0 && y >= 0 && x < n && y < n) term(weight, x "," y) }
    function end(relation) { rows = rows row relation " ;\n"; row = "" }
    function costs(low, high, i) { for (i = 1; i <= count; i++) printf "%+d x%d ", pick(low, high), i }
    BEGIN {
      seed = 12345
      for (y = 0; y < n; y++) for (x = 0; x < n; x++) {
        if (kind == "domination") {
          cell(1, x, y); cell(1, x - 1, y); cell(1, x + 1, y); cell(1, x, y - 1); cell(1, x, y + 1); end(">= 1")
        } else if (kind == "packing" && x > 0 && y > 0) {
          cell(-1, x - 1, y - 1); cell(-1, x, y - 1); cell(-1, x - 1, y); cell(-1, x, y); end(">= -1")
        } else if (kind == "matching") {
          for (d = 0; d < 2; d++) {
            if (x + d > 0 && x + d < n) term(-1, "h" x + d "," y)
            if (y + d > 0 && y + d < n) term(-1, "v" x "," y + d)
          }
          end(">= -1")
        }
      }
      for (job = 0; kind == "assignment" && job < n; job++) {
        for (agent = 0; agent < 5; agent++) term(1, job "," agent)
        end("= 1")
      }
      for (agent = 0; agent < 5; agent++) {
        for (job = 0; kind == "assignment" && job < n; job++) term(-pick(5, 25), job "," agent)
        for (job = 0; kind == "knapsack" && job < n; job++) term(-pick(1, 50), job)
        if (row) end(">= " (-int(n * (kind == "knapsack" ? 6.4 : 2.4))))
      }
      if (kind == "domination") costs(2, 4)
      else if (kind == "assignment") costs(10, 50)
      else costs(kind == "knapsack" ? -50 : -5, -1)
      printf "\n%s", rows
    }' >"$WORK/model"
  write_opb model.opb "min: $(head -n 1 "$WORK/model");" $(($(wc -l <"$WORK/model") - 1))
}

# write_opb FILE FIRST_LINE CONSTRAINT_COUNT
write_opb() {
  {
    echo "* #variable= $(head -n 1 "$WORK/model" | grep -o x | wc -l) #constraint= $3"
    echo "$2"
    tail -n +2 "$WORK/model"
  } >"$WORK/$1"
}
