// Posts that have a position, and named places, on outlines that are part of the page. Drawn by Leaflet.

const NEAR = 48; // posts within this many pixels of one share its marker
const atlas = { map: null, markers: null, event: null };

const position = ({ lat, lon }) => [lat, lon];
const namesPlace = (event, place) => event.names.some(({ kind, name }) => kind === "location" && name === place.name);
const pinsOf = (event) => report.pins.filter((pin) => !event || pin.event_id === event.id);
const placesOf = (event) => report.places.filter((place) => !event || namesPlace(event, place));
const isMapped = (event) => pinsOf(event).length + placesOf(event).length > 0;

/** The outlines take a moment to draw, so they wait until the map is about to be seen. */
function startMap() {
  const { pins, places, totals } = report;
  fill(
    byId("map-key"),
    places.length > 0 && keyItem("round", "Named place"),
    pins.length > 0 && keyItem("square", "Posts sent from here"),
    ["positive", "negative"].map((mood) => moodTag(mood)),
  );
  fill(
    byId("map-note"),
    totals.placed_posts ? `${number(totals.placed_posts)} of the posts have a position. ` : "None of the posts has a position. ",
    pins.length < totals.placed_posts && `The map shows ${number(pins.length)}, those of events first. `,
    places.length > 0 && "Named places come from the events’ posts, and one can be mistaken for another of its name. Zoom in for more.",
  );
  byId("whole-map").onclick = () => frame(null, 0);
  showPlaces();
  new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && !atlas.map && frame(null), { rootMargin: "200px" }).observe(byId("land"));
}

function makeMap() {
  const options = { preferCanvas: true, attributionControl: false, scrollWheelZoom: false, dragging: !L.Browser.mobile };
  atlas.map = L.map("land", { ...options, minZoom: 0, maxZoom: 17, zoomSnap: 0.25, zoomAnimation: false });
  const outlines = JSON.parse(byId("outlines").textContent);
  const style = { color: "#b3b0a7", weight: 0.7, fillColor: "#faf9f5", fillOpacity: 1 };
  L.geoJSON(topojson.feature(outlines, outlines.objects.countries), { style, interactive: false }).addTo(atlas.map);
  L.control.scale().addTo(atlas.map);
  atlas.markers = L.layerGroup().addTo(atlas.map);
  atlas.map.on("moveend", drawMarkers);
}

/** Shows one event, or all. The view leaves out the outermost `share` of posts on each side. */
function frame(event, share = 0.05) {
  if (!atlas.map) makeMap();
  atlas.event = event;
  const pins = pinsOf(event);
  const mentions = placesOf(event).flatMap((place) => Array(Math.min(place.mood.posts, 1000)).fill(place));
  const points = share && pins.length >= 10 ? pins : [...pins, ...mentions];
  const corner = (p) => [d3.quantile(points, p, ({ lat }) => lat), d3.quantile(points, p, ({ lon }) => lon)];
  const maxZoom = pins.length > 1 ? 15 : 7;
  atlas.map.fitBounds([corner(share), corner(1 - share)], { padding: [56, 40], maxZoom, animate: false });
  drawMarkers();
  showPlaces();
}

function mapEvent(event) {
  frame(event);
  byId("land").focus({ preventScroll: true });
  byId("map").scrollIntoView();
}

function drawMarkers() {
  const { map, markers, event } = atlas;
  const focused = document.activeElement.closest(".leaflet-marker-icon")?.title;
  markers.clearLayers();
  const seen = (point) => map.getBounds().contains(position(point));
  const pixel = (point) => map.project(position(point));

  const clusters = [];
  for (const pin of pinsOf(event).filter(seen)) {
    const at = pixel(pin);
    const near = clusters.find((cluster) => cluster.at.distanceTo(at) < NEAR);
    if (near) near.pins.push(pin);
    else clusters.push({ at, pins: [pin] });
  }
  for (const { pins } of clusters) {
    const middle = { lat: d3.median(pins, ({ lat }) => lat), lon: d3.median(pins, ({ lon }) => lon) };
    const mood = commonMood(pins);
    const html = el(`span.cluster.${mood}`, mood !== "neutral" && sign(mood), number(pins.length));
    addMarker(middle, html, `${count(pins.length, "post")} sent from here`, () => showPins(pins));
  }

  // The most named places come first, and a place is left out if its label would cover another.
  const places = placesOf(event).filter(seen);
  const size = d3.scaleSqrt([0, d3.max(places, ({ mood }) => mood.posts)], [13, 26]);
  const taken = [];
  for (const place of places) {
    const at = pixel(place);
    const box = L.bounds(at.subtract([12, 11]), at.add([20 + 7.5 * place.name.length, 11]));
    if (taken.some((other) => other.overlaps(box))) continue;
    taken.push(box);
    const mood = moodOf(place.mood);
    const disc = el(`i.${mood}`, { style: `width: ${size(place.mood.posts)}px` }, ["positive", "negative"].includes(mood) && MOODS[mood].sign);
    const title = `${place.name}: ${count(place.mood.posts, "post")}, ${MOODS[mood].name.toLowerCase()}`;
    addMarker(place, el("span.place", disc, el("bdi", place.name)), title, () => showPlace(place), 1000);
  }
  markers.getLayers().find((marker) => marker.options.title === focused)?.getElement().focus({ preventScroll: true });
}

function commonMood(posts) {
  const lead = (mood) => 2 * posts.filter(({ label }) => label === mood).length > posts.length;
  return ["positive", "negative"].find(lead) ?? "neutral";
}

function addMarker(point, html, title, show, zIndexOffset = 0) {
  const icon = L.divIcon({ html, className: "", iconSize: [0, 0] });
  L.marker(position(point), { icon, title, zIndexOffset, autoPanOnFocus: false })
    .on("click", show)
    .on("keypress", ({ originalEvent }) => originalEvent.key === "Enter" && show())
    .addTo(atlas.markers);
}

function showSpot(...content) {
  const hadFocus = byId("spot").contains(document.activeElement);
  fill(byId("spot"), content).scrollTop = 0;
  if (hadFocus) byId("spot").querySelector("button")?.focus({ preventScroll: true });
}

function showPlaces() {
  const { event } = atlas;
  const places = placesOf(event).slice(0, 40);
  const visit = (place) => {
    if (!atlas.map) frame(null);
    const near = atlas.map.getBounds().contains(position(place));
    atlas.map.setView(position(place), near ? Math.max(atlas.map.getZoom(), 5) : 5, { animate: false });
    showPlace(place);
  };
  const row = (place) =>
    el("li", el("button", { onclick: () => visit(place) }, sign(moodOf(place.mood)), el("bdi", place.name), el("small", number(place.mood.posts))));
  showSpot(
    event && el("p.only", "Only the event ", eventLink(event.id)),
    places.length > 0 && [el("h4", "Most named places"), el("ol.places", places.map(row))],
    el("p.caption", "Choose a marker to read its posts."),
  );
}

function showPosts(heading, summary, posts) {
  showSpot(
    el("button.link", { onclick: showPlaces }, "← Back"),
    written("h3", heading),
    summary,
    el("ul.posts", posts.map((post) => postCard(post, eventLink(post.event_id)))),
  );
}

function showPlace({ name, mood, examples }) {
  showPosts(name, [el("p.quiet", `Named in ${number(mood.posts)} of the posts read`), moodBar(mood)], examples);
}

function showPins(pins) {
  const different = d3.groups(pins, ({ text }) => text).map(([, same]) => ({ ...same[0], repeats: same.length - 1 }));
  const summary = different.length > 50 && el("p.quiet", "The first 50 follow. Zoom in for the rest.");
  showPosts(`${count(pins.length, "post")} sent from here`, summary, different.slice(0, 50));
}
