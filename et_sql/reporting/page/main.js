// Puts the full page in place of the plain list.

byId("plain").replaceWith(byId("full").content);
drawTimeline();
if (byId("events")) startEvents();
if (byId("map")) startMap();
if (report.topic) drawTopic(report.topic);
drawMethod(report);

let timelineWidth = byId("volume").clientWidth;
new ResizeObserver(() => {
  if (byId("volume").clientWidth === timelineWidth) return;
  timelineWidth = byId("volume").clientWidth;
  requestAnimationFrame(drawTimeline);
}).observe(byId("volume"));
