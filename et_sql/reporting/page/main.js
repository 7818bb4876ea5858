// Puts the full page in place of the plain list, in the state that the address names.

byId("plain").replaceWith(byId("full").content);
adoptAddress();
addEventListener("popstate", adoptAddress);

follow(["event", ...FILTERS], drawTimeline);
if (byId("events")) {
  startFilters();
  startEvents();
}
if (byId("map")) startMap();
if (report.topic) drawTopic(report.topic);
drawMethod(report);
for (const box of document.querySelectorAll(".scope")) follow(["event", ...FILTERS], () => drawScope(box));

// The address holds the state, so the menu only scrolls.
for (const link of document.querySelectorAll("nav a")) {
  link.onclick = (click) => {
    click.preventDefault();
    visit(link.hash.slice(1));
  };
}

let timelineWidth = byId("volume").clientWidth;
new ResizeObserver(() => {
  if (byId("volume").clientWidth === timelineWidth) return;
  timelineWidth = byId("volume").clientWidth;
  requestAnimationFrame(drawTimeline);
}).observe(byId("volume"));

if (view.event || view.story) revealPanel();
