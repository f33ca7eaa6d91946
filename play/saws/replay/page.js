// Draws the record on two canvases. Saws are not recorded, but follow from the tick and from the
// last frame that lists them. A link may end in #TICK.
"use strict";

const WIDTH = 20, HEIGHT = 11, TILE = 80, SPAWN_PERIOD = 22, TRAIL = 10;
const element = (id) => document.getElementById(id);
const colours = [0, 1].map((side) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--side${side}`));

const [header, ...lines] = element("record").textContent.split("\n")
  .filter((line) => line.trim()).map((line) => JSON.parse(line));
const frames = lines.filter((line) => "tick" in line);
const outcome = lines.find((line) => !("tick" in line)) ?? { winner: null, losses: [] };
const last = frames.length - 1;
let position = 0; // an index into the frames, with a fraction while playing
let playing = false, clock = 0;

function bounce(at, heading, wall, ticks) {
  const phase = ((heading > 0 ? at : 2 * wall - at) + ticks) % (2 * wall);
  return phase < wall ? [phase, 1] : [2 * wall - phase, -1];
}

function sawAfter([x, y, dx, dy], ticks) {
  const across = bounce(x, dx, WIDTH - 1, ticks), up = bounce(y, dy, HEIGHT - 1, ticks);
  return [across[0], up[0], across[1], up[1]];
}

function sawsAt(index, time) {
  const seen = frames.findLast((frame, i) => i <= index && frame.saws) ?? { tick: -1, saws: [] };
  const saws = seen.saws.map((saw) => sawAfter(saw, time - seen.tick));
  const first = Math.ceil((seen.tick + 1) / SPAWN_PERIOD) * SPAWN_PERIOD;
  for (let born = first; born <= time; born += SPAWN_PERIOD) {
    saws.push(sawAfter([5, 0, 1, 1], time - born), sawAfter([14, 10, -1, -1], time - born));
  }
  return saws;
}

// The middle of a tile. The margin of one tile is for units that fall off the board.
const centre = (x, y) => [(x + 1.5) * TILE, (HEIGHT - y + 0.5) * TILE];

function disc(pen, [x, y], radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius * TILE, 0, 2 * Math.PI);
  pen.fill();
}

function drawFloor(pen) {
  pen.fillStyle = "#2c333d";
  header.map.forEach((row, top) => [...row].forEach((cell, x) => {
    if (cell === ".") {
      pen.fillRect((x + 1) * TILE + 2, (top + 1) * TILE + 2, TILE - 4, TILE - 4);
    }
  }));
}

function drawSaw(pen, [x, y, dx, dy], time) {
  const [left, top] = centre(x, y), corners = 16;
  pen.fillStyle = "#8d96a3";
  pen.beginPath();
  for (let i = 0; i < corners; i++) {
    const angle = 2 * Math.PI * i / corners + time, radius = TILE * (i % 2 ? 0.17 : 0.25);
    pen.lineTo(left + radius * Math.cos(angle), top + radius * Math.sin(angle));
  }
  pen.fill();
  disc(pen, centre(x + dx * 0.25, y + dy * 0.25), 0.04, "#c5ccd6");
}

function drawUnit(pen, side, index, fraction) {
  const [x, y, , lives] = frames[index].units[side];
  const [nextX, nextY] = frames[Math.min(index + 1, last)].units[side];
  const shift = side ? 0.08 : -0.08; // both show when they share a tile
  const at = centre(x + (nextX - x) * fraction + shift, y + (nextY - y) * fraction + shift);
  Object.assign(pen, { strokeStyle: colours[side], lineWidth: 8, globalAlpha: 0.4 });
  pen.beginPath();
  for (const { units } of frames.slice(Math.max(0, index - TRAIL), index + 1)) {
    pen.lineTo(...centre(units[side][0] + shift, units[side][1] + shift));
  }
  pen.lineTo(...at);
  pen.stroke();
  pen.globalAlpha = lives > 0 ? 1 : 0.4;
  const hurt = index > 0 && lives < frames[index - 1].units[side][3];
  disc(pen, at, hurt ? 0.48 : 0.35, hurt ? "#ff3b4e" : "#fff");
  disc(pen, at, 0.31, colours[side]);
  pen.globalAlpha = 1;
}

function drawBoard(index, fraction) {
  const board = element("board"), pen = board.getContext("2d");
  const time = frames[index].tick + fraction;
  pen.clearRect(0, 0, board.width, board.height);
  drawFloor(pen);
  for (const [x, y] of frames[index].coins) {
    disc(pen, centre(x, y), 0.36, "#b8930f");
    disc(pen, centre(x, y), 0.29, "#ffdd47");
  }
  sawsAt(index, time).forEach((saw) => drawSaw(pen, saw, time));
  [0, 1].forEach((side) => drawUnit(pen, side, index, fraction));
}

const leads = frames.map(({ units }) => units[0][2] - units[1][2]);
const widest = leads.reduce((most, lead) => Math.max(most, Math.abs(lead)), 1);

function drawLead(index) {
  const chart = element("lead"), pen = chart.getContext("2d");
  const middle = chart.height / 2;
  pen.fillStyle = "#1d222a";
  pen.fillRect(0, 0, chart.width, chart.height);
  for (let x = 0; x < chart.width; x++) {
    const lead = leads[Math.floor(x / chart.width * frames.length)];
    pen.fillStyle = colours[lead > 0 ? 0 : 1];
    pen.fillRect(x, middle, 1, -lead / widest * middle);
  }
  pen.fillStyle = "#fff";
  pen.fillRect(index / Math.max(last, 1) * (chart.width - 3), 0, 3, chart.height);
}

function show(wanted) {
  position = Math.max(0, Math.min(wanted, last));
  playing &&= position < last;
  const index = Math.floor(position), frame = frames[index];
  frame.units.forEach(([, , points, lives], side) => {
    document.querySelector(`.side${side} .points`).textContent = points;
    document.querySelector(`.side${side} .lives`).textContent = "♥".repeat(Math.min(lives, 9)) || "dead";
  });
  element("play").textContent = playing ? "Pause" : "Play";
  element("time").value = index;
  element("tick").textContent = `tick ${frame.tick} of ${frames[last].tick}`;
  drawBoard(index, position - index);
  drawLead(index);
}

function animate(now) {
  if (playing) {
    show(position + Math.max(0, now - clock) / 1000 * element("speed").value);
  }
  clock = now;
  requestAnimationFrame(animate);
}

function toggle() {
  playing = !playing;
  show(playing && position === last ? 0 : Math.floor(position));
}

function seek(index) {
  playing = false;
  show(Math.round(index));
}

function seekTick(tick) {
  seek(frames.findLastIndex((frame) => frame.tick <= tick));
}

function describe() {
  document.title = `${header.bots[0]} against ${header.bots[1]}`;
  header.bots.forEach((name, side) => {
    document.querySelector(`.side${side} .name`).textContent = name;
  });
  element("outcome").textContent = [
    Number.isInteger(header.seed) && `seed ${header.seed}`,
    outcome.winner !== null && `won by ${header.bots[outcome.winner]}`,
  ].filter(Boolean).join(", ");
  for (const { side, tick, lives, cause } of outcome.losses) {
    const button = document.createElement("button");
    button.className = `side${side}`;
    button.textContent = `Tick ${tick}: ${header.bots[side]} lost ${lives > 1 ? `${lives} lives` : "a life"} (${cause})`;
    button.onclick = () => seekTick(tick);
    element("losses").appendChild(document.createElement("li")).append(button);
  }
}

element("time").max = last;
element("time").oninput = (event) => show(Number(event.target.value));
element("play").onclick = toggle;
element("lead").onclick = (event) => seek(event.offsetX / event.target.clientWidth * last);
document.onkeydown = (event) => {
  const action = {
    " ": toggle,
    ArrowLeft: () => seek(Math.ceil(position) - 1),
    ArrowRight: () => seek(Math.floor(position) + 1),
  }[event.key];
  if (action && !event.altKey && !event.target.matches("select, li button")) {
    event.preventDefault();
    action();
  }
};
describe();
seekTick(Number(location.hash.slice(1)) || 0);
requestAnimationFrame(animate);
