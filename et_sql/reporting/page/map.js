// Posts that have a position, and named places, on outlines that are part of the page. Drawn by Leaflet.

const NEAR = 48; // posts within this many pixels of one share its marker
const STREET_ZOOM = 12; // from here on the outlines are too coarse, and would put a harbour in the sea
const atlas = { map: null, land: null, markers: null, event: null, clusters: [], isReading: false };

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
    `Posts with a position: ${totals.placed_posts ? number(totals.placed_posts) : "none"}. `,
    pins.length < totals.placed_posts && `The map shows ${number(pins.length)}, those of events first. `,
    places.length > 0 && "Named places come from the events’ posts, and one can be mistaken for another of its name. ",
    "Zoom in for more. The map has coasts and borders, but no streets.",
  );
  byId("whole-map").onclick = () => frame(null, 0);
  const start = () => atlas.map ?? frame(null);
  new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && start(), { rootMargin: "200px" }).observe(byId("land"));
  addEventListener("beforeprint", start);
}

function makeMap() {
  const options = { preferCanvas: true, attributionControl: false, scrollWheelZoom: false, dragging: !L.Browser.mobile };
  atlas.map = L.map("land", { ...options, minZoom: 0, maxZoom: 18, zoomSnap: 0.25, zoomAnimation: false });
  const outlines = JSON.parse(byId("outlines").textContent);
  const style = { color: "#b3b0a7", weight: 0.7, fillColor: "#faf9f5", fillOpacity: 1 };
  atlas.land = L.geoJSON(topojson.feature(outlines, outlines.objects.countries), { style, interactive: false });
  L.control.scale({ imperial: false }).addTo(atlas.map);
  atlas.markers = L.layerGroup().addTo(atlas.map);
  atlas.map.on("moveend", drawMap);
}

/** Shows one event, or all. The view leaves out the outermost `share` of posts on each side. */
function frame(event, share = 0.05) {
  if (!atlas.map) makeMap();
  Object.assign(atlas, { event, isReading: false });
  const pins = pinsOf(event);
  const mentions = placesOf(event).flatMap((place) => Array(Math.min(place.mood.posts, 1000)).fill(place));
  const byPins = share > 0 && pins.length > 0 && (event || pins.length >= 10);
  const points = byPins ? pins : [...pins, ...mentions];
  const corner = (p) => [d3.quantile(points, p, ({ lat }) => lat), d3.quantile(points, p, ({ lon }) => lon)];
  const bounds = L.latLngBounds(corner(share), corner(1 - share));
  const isOnePoint = corner(share).join() === corner(1 - share).join();
  const padding = { paddingTopLeft: [60, 40], paddingBottomRight: [80, 70] };
  atlas.map.fitBounds(bounds, { ...padding, maxZoom: isOnePoint || !pins.length ? 8 : 16, animate: false });
  drawMap();
}

function mapEvent(event) {
  frame(event);
  byId("land").focus({ preventScroll: true });
  byId("map").scrollIntoView();
}

function drawMap() {
  const { map, land, markers, event } = atlas;
  const isClose = map.getZoom() >= STREET_ZOOM;
  byId("land").classList.toggle("close", isClose);
  if (isClose) land.remove();
  else land.addTo(map);

  const focused = document.activeElement.closest(".leaflet-marker-icon")?.title;
  markers.clearLayers();
  const seen = (point) => map.getBounds().contains(position(point));
  atlas.clusters = clustered(pinsOf(event).filter(seen));
  const taken = atlas.clusters.map((cluster) => boxAt(cluster, [-20, 12], [20, 32]));
  markPlaces(placesOf(event).filter(seen), taken);
  markClusters(atlas.clusters, taken);
  markers.getLayers().find((marker) => marker.options.title === focused)?.getElement().focus({ preventScroll: true });
  if (!atlas.isReading) showLists();
}

const pixel = (point) => atlas.map.project(position(point));
const boxAt = (point, topLeft, bottomRight) => L.bounds(pixel(point).add(topLeft), pixel(point).add(bottomRight));

/** Takes a label's box if it covers none of those taken. */
function claim(taken, box) {
  return !taken.some((other) => other.overlaps(box)) && taken.push(box) > 0;
}

/** The largest first, each with its commonest event if that one stands out. */
function clustered(pins) {
  const groups = [];
  for (const pin of pins) {
    const at = pixel(pin);
    const near = groups.find((group) => group.at.distanceTo(at) < NEAR);
    if (near) near.pins.push(pin);
    else groups.push({ at, pins: [pin] });
  }
  return d3.sort(groups, ({ pins }) => -pins.length).map(({ pins }) => {
    const most = (mood) => 2 * pins.filter(({ label }) => label === mood).length > pins.length;
    const events = pins.map((pin) => pin.event_id).filter((id) => id !== null);
    const commonest = d3.mode(events);
    const leads = 5 * events.filter((id) => id === commonest).length >= events.length;
    return {
      pins,
      lat: d3.median(pins, ({ lat }) => lat),
      lon: d3.median(pins, ({ lon }) => lon),
      mood: ["positive", "negative"].find(most) ?? "neutral",
      event: leads ? eventById.get(commonest) : undefined,
    };
  });
}

/** The most named come first. */
function markPlaces(places, taken) {
  const size = d3.scaleSqrt([0, d3.max(report.places, ({ mood }) => mood.posts)], [13, 22]);
  for (const place of places) {
    if (!claim(taken, boxAt(place, [-11, -10], [18 + 7.5 * place.name.length, 10]))) continue;
    const mood = moodOf(place.mood);
    const width = size(place.mood.posts);
    const disc = el(`i.${mood}`, { style: `width: ${width}px; margin-left: ${-width / 2}px` }, ["positive", "negative"].includes(mood) && MOODS[mood].sign);
    const title = `${place.name}: ${count(place.mood.posts, "post")}, ${MOODS[mood].name.toLowerCase()}`;
    addMarker(place, el("span.place", disc, el("bdi", place.name)), title, () => showPlace(place), 1000);
  }
}

function markClusters(clusters, taken) {
  const { min, max } = atlas.map.getPixelBounds();
  for (const cluster of clusters) {
    const { pins, mood, event } = cluster;
    const box = boxAt(cluster, [-75, 33], [75, 62]);
    const hasRoom = event && pins.length > 2 && box.min.x > min.x && box.max.x < max.x && claim(taken, box);
    const badge = el(`span.cluster.${mood}`, mood !== "neutral" && sign(mood), number(pins.length));
    const html = el("div", badge, hasRoom && written("span.about", event.title));
    addMarker(cluster, html, `${count(pins.length, "post")} sent from ${coordinates(cluster)}`, () => showPins(cluster));
  }
}

function addMarker(point, html, title, show, zIndexOffset = 0) {
  const icon = L.divIcon({ html, className: "", iconSize: [0, 0] });
  L.marker(position(point), { icon, title, zIndexOffset, autoPanOnFocus: false })
    .on("click", show)
    .on("keypress", ({ originalEvent }) => originalEvent.key === "Enter" && show())
    .addTo(atlas.markers);
}

function coordinates({ lat, lon }) {
  const degrees = (value, [above, below]) => `${Math.abs(value).toFixed(3)}°${value < 0 ? below : above}`;
  return `${degrees(lat, "NS")} ${degrees(lon, "EW")}`;
}
