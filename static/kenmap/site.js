// Draws every `.plot` from the JSON inside it, and wires the few controls that HTML alone cannot.
"use strict";

const plotlyAddress = document.currentScript.dataset.plotly;
// Plotly's toolbar would otherwise offer to send the chart to its cloud.
const plotConfig = { showSendToCloud: false, displayModeBar: false, responsive: true };
let plotlyLoaded;

function loadPlotly() {
  plotlyLoaded ??= new Promise((resolve) => {
    if (window.Plotly) return resolve();
    document.head.append(Object.assign(document.createElement("script"), { src: plotlyAddress, onload: resolve }));
  });
  return plotlyLoaded;
}

// A trace's `links` holds an address per point. A heatmap's holds one per row, or one per cell.
function linkOf(figure, point) {
  let link = figure.data[point.curveNumber].links;
  for (const index of [point.pointNumber].flat()) if (Array.isArray(link)) link = link[index];
  return link;
}

async function draw(plot) {
  const source = plot.querySelector("script");
  if (!source) return;
  const figure = JSON.parse(source.textContent);
  source.remove();
  await loadPlotly();
  await Plotly.newPlot(plot, figure.data, figure.layout, plotConfig);
  plot.on("plotly_click", ({ points }) => {
    const link = linkOf(figure, points[0]);
    if (link) location.assign(link);
  });
  plot.on("plotly_hover", ({ points }) => plot.classList.toggle("clickable", Boolean(linkOf(figure, points[0]))));
  plot.dataset.drawn = "";
}

const drawAll = () => document.querySelectorAll(".plot").forEach(draw);
const resizeAll = () => document.querySelectorAll(".plot[data-drawn]").forEach((plot) => plot.offsetParent && Plotly.Plots.resize(plot));

drawAll();
document.addEventListener("htmx:afterSettle", drawAll);
document.addEventListener("toggle", resizeAll, true);
document.addEventListener("click", (event) => event.target.closest("[data-print]") && window.print());

// A form that sends files takes a drop anywhere on it.
for (const form of document.querySelectorAll("[data-send-files]")) {
  form.addEventListener("dragover", (event) => event.preventDefault());
  form.addEventListener("drop", (event) => {
    event.preventDefault();
    form.elements.file.files = event.dataTransfer.files;
    form.requestSubmit();
  });
  form.addEventListener("submit", () => (form.querySelector("[data-sending]").textContent = "Sending…"));
}

// One box ticks all those that it names, and Shift ticks a run of them.
for (const all of document.querySelectorAll("[data-tick-all]")) {
  const boxes = [...document.getElementsByName(all.dataset.tickAll)];
  let last;
  all.addEventListener("change", () => boxes.forEach((box) => (box.checked = all.checked)));
  boxes.forEach((box, place) =>
    box.addEventListener("click", (event) => {
      const from = event.shiftKey ? (last ?? place) : place;
      boxes.slice(Math.min(from, place), Math.max(from, place)).forEach((other) => (other.checked = box.checked));
      if (from > place) boxes[from].checked = box.checked;
      last = place;
    }),
  );
}
