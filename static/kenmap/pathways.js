// Opens a link's evidence over the graph. Without this, the same link leads to a page of its own.
"use strict";

document.addEventListener("click", async (event) => {
  const address = event.target.closest("[data-evidence]")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const response = await fetch(`${address}?brief`);
  if (!response.ok || response.redirected) return location.assign(address);
  const dialog = document.getElementById("evidence");
  dialog.lastElementChild.innerHTML = await response.text();
  dialog.showModal();
});
