// Draws each contest's scatter plot, win matrix and table by instance from the JSON in its section.
// Names reach the page only as text nodes.
"use strict";

const ROWS_AT_ONCE = 200;
const MOST_IN_MATRIX = 40;
const WINNING_RATIO = 1.1;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    node.append(child);
  }
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function unpackCell([outcome, cost, objective, bound, bytes, variables, constraints, literals, maximises]) {
  const megabytes = bytes == null ? null : bytes / 2 ** 20;
  return {outcome, cost: cost ?? Infinity, objective, bound, megabytes, variables, constraints, literals, maximises};
}

function unpackCases(cases) {
  // The folder that all instances share tells nothing.
  let folder = cases[0][0].replace(/[^/]*$/, "");
  while (!cases.every(([instance]) => instance.startsWith(folder))) {
    folder = folder.replace(/[^/]*\/$/, "");
  }
  return cases.map(([instance, question, ...cells]) => ({
    name: instance.slice(folder.length) + (question && ` \u2264 ${question}`).replace("\u2264 >=", "\u2265 "),
    cells: cells.map(unpackCell),
  }));
}

const show = (value) => (Number.isInteger(value) || value >= 100 ? value.toFixed(0) : value.toPrecision(3));
const beats = (a, b) => a.cost * WINNING_RATIO < b.cost;
const wins = (cases, a, b) => cases.filter(({cells}) => beats(cells[a], cells[b])).length;

// Calls sort(column, compare) when a heading is clicked. What has no value comes last either way.
function sortOnClick(headings, sort) {
  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    sort(column, (a, b) => {
      if (typeof a === "string") {
        return sign * a.localeCompare(b, "en", {numeric: true});
      }
      return Number.isFinite(b) - Number.isFinite(a) || sign * (a - b) || 0;
    });
  }));
}

function setUpRanking(table) {
  const body = table.tBodies[0];
  const key = (cell) => (cell.className === "text" ? cell.textContent : parseFloat(cell.textContent));
  sortOnClick([...table.tHead.rows[0].cells], (column, compare) =>
    body.append(...[...body.rows].sort((a, b) => compare(key(a.cells[column]), key(b.cells[column])))));
}

// Logarithmic axes with a strip beyond them for what was not solved.
function drawScatter({cases, labels, unit, timed}, x, y) {
  const [left, top, side, strip] = [66, 12, 360, 22];
  const costs = cases.flatMap(({cells}) => [cells[x].cost, cells[y].cost]).filter(Number.isFinite);
  const least = Math.max(costs.reduce((a, b) => Math.min(a, b), costs[0] ?? 1), timed ? 1e-4 : 1);
  const low = Math.floor(Math.log10(least));
  const high = Math.max(Math.ceil(Math.log10(costs.reduce((a, b) => Math.max(a, b), least))), low + 1);
  const along = (cost) =>
    cost === Infinity ? side + strip / 2 : (side * Math.max(Math.log10(cost) - low, 0)) / (high - low);
  const [full, bottom, decade] = [side + strip, top + side + strip, side / (high - low)];
  const text = (attributes, words) => svg("text", {"text-anchor": "middle", ...attributes}, words);
  const line = (d, stroke, dashes = "none") => svg("path", {d, stroke, "stroke-dasharray": dashes});
  const [width, height] = [left + full + 10, bottom + 48];
  const ticks = Array.from({length: high - low + 1}, (_, i) => [i * decade, `${Number(`1e${low + i}`)}`]);
  const note = {fill: "#666", "font-size": 11};
  return svg("svg", {width, height, viewBox: `0 0 ${width} ${height}`, "font-size": 12,
                     "font-family": "Helvetica, Arial, sans-serif"},
    svg("rect", {width, height, fill: "#fff"}),
    svg("path", {d: `M${left} ${top}h${full}v${full}h${-strip}v${-side}H${left}z`, fill: "#f2f2f2"}),
    ticks.flatMap(([at, label]) => [
      line(`M${left + at} ${bottom}v${-side}M${left} ${bottom - at}h${side}`, "#e4e4e4"),
      text({x: left + at, y: bottom + 16}, label),
      text({x: left - 6, y: bottom - at + 4, "text-anchor": "end"}, label)]),
    line(`M${left} ${bottom}l${full} ${-full}`, "#444"),
    line(`M${left + decade} ${bottom}L${left + side} ${bottom - side + decade}` +
         `M${left} ${bottom - decade}L${left + side - decade} ${bottom - side}`, "#999", "3 3"),
    svg("rect", {x: left, y: top, width: full, height: full, fill: "none", stroke: "#444"}),
    text({x: left + 6, y: top + 15, "text-anchor": "start", ...note}, "unsolved"),
    text({x: left + 6, y: top + strip + 15, "text-anchor": "start", ...note}, `x wins ${wins(cases, x, y)}`),
    text({x: left + side - 6, y: bottom - 8, "text-anchor": "end", ...note}, `y wins ${wins(cases, y, x)}`),
    text({x: left + full / 2, y: bottom + 38}, `${labels[x]} (${unit})`),
    text({x: -top - full / 2, y: 14, transform: "rotate(-90)"}, `${labels[y]} (${unit})`),
    cases.map(({name, cells}) => {
      const [a, b] = [cells[x], cells[y]];
      const colour = beats(a, b) ? "#0072b2" : beats(b, a) ? "#d55e00" : "#777";
      const told = [a, b].map((cell) => (cell.cost === Infinity ? cell.outcome : show(cell.cost)));
      return svg("circle", {cx: left + along(a.cost), cy: bottom - along(b.cost), r: 3.5, fill: colour,
                            "fill-opacity": 0.45, stroke: colour},
        svg("title", {}, `${name}: ${told.join(" against ")}`));
    }));
}

function drawMatrix({cases, labels}, pick) {
  const shown = labels.slice(0, MOST_IN_MATRIX);
  const square = (row, column) => {
    if (row === column) {
      return html("td", {});
    }
    const [won, lost] = [wins(cases, row, column), wins(cases, column, row)];
    const shade = (0.06 + (0.55 * Math.abs(won - lost)) / cases.length) * (won !== lost);
    const cell = html("td", {
      title: `${labels[row]} against ${labels[column]}: ${won} won, ${lost} lost`,
      style: `background: rgb(${won > lost ? "0 114 178" : "213 94 0"} / ${shade})`}, `${won}`);
    cell.addEventListener("click", () => pick(row, column));
    return cell;
  };
  return html("table", {},
    html("thead", {}, html("tr", {}, html("th", {}), shown.map((title, i) => html("th", {title}, `${i + 1}`)))),
    html("tbody", {}, shown.map((label, row) => html("tr", {},
      html("th", {}, `${label} \u2002${row + 1}`), shown.map((_, column) => square(row, column))))));
}

function setUpPairs(pairs, data) {
  const [x, y, matrix, scatter] = [".x", ".y", ".matrix", ".scatter"].map((name) => pairs.querySelector(name));
  const pick = (row, column) => {
    [x.selectedIndex, y.selectedIndex] = [row, column];
    scatter.replaceChildren(drawScatter(data, row, column));
    matrix.querySelector(".picked")?.classList.remove("picked");
    matrix.querySelector("tbody").rows[row]?.cells[column + 1]?.classList.add("picked");
  };
  for (const select of [x, y]) {
    select.append(...data.labels.map((label) => html("option", {}, label)));
    select.addEventListener("change", () => pick(x.selectedIndex, y.selectedIndex));
  }
  matrix.classList.toggle("few", data.labels.length <= 12);
  matrix.append(drawMatrix(data, pick));
  pick(0, 1);
}

function drawCase({name, cells}, measure) {
  const values = cells.map((cell) => cell[measure]).filter(Number.isFinite);
  const isExact = measure === "bound" || measure === "objective";
  const best = isExact && (measure === "bound") !== cells.some((cell) => cell.maximises) ? Math.max(...values) : Math.min(...values);
  return html("tr", {}, html("td", {class: "text"}, name), cells.map((cell) => {
    const value = cell[measure];
    return Number.isFinite(value)
      ? html("td", value === best ? {class: "best"} : {}, isExact ? String(value) : show(value))
      : html("td", {class: cell.outcome}, cell.outcome === "done" ? "-" : cell.outcome);
  }));
}

function setUpCases(section, {cases, labels, unit, timed}) {
  const [select, filter, more] = [".measure", ".filter", ".more"].map((name) => section.querySelector(name));
  const measures = timed
    ? {cost: unit, objective: "objective", bound: "bound", megabytes: "peak MB", constraints: "constraints"}
    : {constraints: "constraints"};
  Object.entries({...measures, variables: "variables", literals: "literals"})
    .forEach(([value, label]) => select.append(html("option", {value}, label)));
  const headings = [html("th", {class: "text"}, "Instance"), ...labels.map((label) => html("th", {}, label))];
  const body = html("tbody", {});
  let [limit, order] = [ROWS_AT_ONCE, () => 0];
  const draw = () => {
    const matching = cases.filter(({name}) => name.includes(filter.value)).sort(order);
    body.replaceChildren(...matching.slice(0, limit).map((row) => drawCase(row, select.value)));
    more.hidden = matching.length <= limit;
    more.textContent = `Show more (${limit} of ${matching.length})`;
  };
  sortOnClick(headings, (column, compare) => {
    const key = (row) => (column === 0 ? row.name : row.cells[column - 1][select.value]);
    order = (a, b) => compare(key(a), key(b));
    draw();
  });
  select.addEventListener("change", draw);
  filter.addEventListener("input", draw);
  more.addEventListener("click", () => {
    limit *= 2;
    draw();
  });
  section.querySelector(".cases").append(html("table", {}, html("thead", {}, html("tr", {}, headings)), body));
  draw();
}

function savePlot(figure) {
  const text = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const href = URL.createObjectURL(new Blob([text], {type: "image/svg+xml"}));
  html("a", {href, download: `${figure.className || "scatter"}.svg`}).click();
}

for (const section of document.querySelectorAll("section")) {
  const data = JSON.parse(section.querySelector("script").textContent);
  data.cases = unpackCases(data.cases);
  setUpRanking(section.querySelector(".ranking table"));
  setUpCases(section, data);
  if (data.labels.length > 1) {
    setUpPairs(section.querySelector(".pairs"), data);
  } else {
    section.querySelector(".pairs").remove();
  }
}
for (const series of document.querySelectorAll(".series")) {
  series.addEventListener("click", () => series.classList.toggle("picked"));
}
for (const button of document.querySelectorAll(".save")) {
  button.addEventListener("click", () => savePlot(button.closest("figure")));
}
