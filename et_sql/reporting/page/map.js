// Posts that have a position, and named places, on outlines that are part of the page. Drawn by Leaflet.

const NEAR = 48; // posts within this many pixels of one share its marker
const STREET_ZOOM = 12; // from here on the outlines are too coarse, and would put a harbour in the sea
const ZOOMS = { post: 15, landmark: 9, town: 8, county: 7, region: 5, country: 4, area: 3 };
const PADDING = { paddingTopLeft: [60, 40], paddingBottomRight: [105, 70] };
const OUTLYING = 0.05; // the share of points on each side that a first view leaves out
const allPins = report.posts.filter((post) => post.lat !== null);
const atlas = { map: null, land: null, markers: null, pins: [], places: [], clusters: [], isReading: false, isStale: true };
let town = null; // the posts' bounds if they were all sent from one town, which then stays in view

const position = ({ lat, lon }) => [lat, lon];

function boundsOf(points, share) {
  const corner = (p) => [d3.quantile(points, p, ({ lat }) => lat), d3.quantile(points, p, ({ lon }) => lon)];
  return L.latLngBounds(corner(share), corner(1 - share));
}

/** What the map has of some events in the time range. With `others`, also the posts that are in none. */
function mapped(events, others = false) {
  const ids = new Set(events.map((event) => event.id));
  const isWanted = (post) => (ids.has(post.event_id) || (others && post.event_id === null)) && (!view.hasRange || isIn(post.created_at, view.range));
  const places = report.places.map(({ mentions, ...place }, number) => ({
    ...place,
    events: events.filter((event) => event.place?.name === place.name && event.place.lat === place.lat), // those that took place here
    mood: moodOfAll(mentions.filter(({ event_id }) => ids.has(event_id)), ({ times }) => countIn(times, view.range)),
    posts: () => report.posts.filter((post) => post.places?.includes(number) && isWanted(post)),
  }));
  const named = places.filter(({ mood }) => mood.posts > 0);
  return { pins: allPins.filter(isWanted), places: d3.sort(named, ({ mood }) => -mood.posts) };
}

const isMapped = (event) => Object.values(mapped([event])).some((points) => points.length > 0);

/** The outlines take a moment to draw, so the map waits until it is about to be seen. */
function startMap() {
  const { places, totals } = report;
  fill(
    byId("map-key"),
    places.length > 0 && keyItem("round", "Named place"),
    report.events.some((event) => event.place) && keyItem("round.scene", "Where an event took place"),
    allPins.length > 0 && keyItem("square", "Posts sent from here"),
    ["positive", "negative"].map((mood) => moodTag(mood)),
  );
  fill(
    byId("map-note"),
    `Posts with a position: ${totals.placed_posts ? number(totals.placed_posts) : "none"}. `,
    allPins.length < totals.placed_posts && `The map shows ${number(allPins.length)}, those of events first. `,
    allPins.length > 0 && "Grey dots are posts that the filters leave out. ",
    places.length > 0 && "Named places come from the events’ posts, and one can be mistaken for another of its name. ",
    places.length > 0 && report.sampled && "Their counts are of a sample of those posts. ",
    "Zoom in for more. The map has coasts and borders, but no streets.",
  );
  byId("first-view").onclick = () => {
    go({ event: "" });
    frame();
  };
  byId("whole-map").onclick = () => frame(0);
  let isNear = false;
  const refresh = () => isNear && atlas.isStale && frame();
  const watch = (entries) => {
    isNear = entries.at(-1).isIntersecting;
    refresh();
  };
  new IntersectionObserver(watch, { rootMargin: "100px" }).observe(byId("land"));
  addEventListener("beforeprint", () => atlas.isStale && frame());
  follow(["event", ...FILTERS], () => {
    atlas.isStale = true;
    refresh();
  });
}

function makeMap() {
  const options = { preferCanvas: true, attributionControl: false, scrollWheelZoom: false, dragging: !L.Browser.mobile };
  atlas.map = L.map("land", { ...options, minZoom: 0, maxZoom: 18, zoomSnap: 0.25, zoomAnimation: false }).fitWorld();
  const bulk = allPins.length > 0 && boundsOf(allPins, OUTLYING);
  if (bulk && bulk.getNorthWest().distanceTo(bulk.getSouthEast()) < 15_000) town = bulk;
  const world = JSON.parse(outlines);
  const style = { color: "#b3b0a7", weight: 0.7, fillColor: "#faf9f5", fillOpacity: 1 };
  atlas.land = L.geoJSON(topojson.feature(world, world.objects.countries), { style, interactive: false });
  L.control.scale({ imperial: false }).addTo(atlas.map);
  atlas.markers = L.layerGroup().addTo(atlas.map);
  atlas.map.on("moveend", drawMap);
}

/** Shows the open event, or else the listed ones. */
function frame(share = OUTLYING) {
  if (!atlas.map) makeMap();
  const event = view.event && isMapped(view.event) ? view.event : null;
  Object.assign(atlas, event ? mapped([event]) : mapped(view.events, !view.isNarrowed), { event, isReading: false, isStale: false });
  if (atlas.pins.length + atlas.places.length > 0) {
    const { bounds, maxZoom } = framing(atlas, share);
    atlas.map.fitBounds(bounds, { ...PADDING, maxZoom, animate: false });
  }
  drawMap();
}

/** Posts' own positions come first, then the open event's place, then all that is named. */
function framing({ event, pins, places }, share) {
  if (pins.length > 0 && (places.length === 0 || (share > 0 && (event || (town ? allPins : pins).length >= 10)))) {
    const bounds = boundsOf(pins, share);
    return { bounds: town ? bounds.extend(town) : bounds, maxZoom: ZOOMS.post };
  }
  const scene = share > 0 && event && places.find((place) => place.events.length > 0);
  if (scene) return { bounds: boundsOf([scene], 0), maxZoom: ZOOMS[event.place.place_type] };
  const mentions = places.flatMap((place) => Array(Math.min(place.mood.posts, 1000)).fill(place));
  return { bounds: boundsOf([...pins, ...mentions], 2 * share), maxZoom: ZOOMS.town };
}

function mapEvent(event) {
  go({ event: event.id });
  frame();
  visit("map", byId("land"));
}

function drawMap() {
  const { map, land, markers } = atlas;
  const isClose = map.getZoom() >= Math.min(STREET_ZOOM, town ? map.getBoundsZoom(town) - 1.5 : Infinity);
  byId("land").classList.toggle("close", isClose);
  if (isClose) land.remove();
  else land.addTo(map);

  const focused = document.activeElement.closest(".leaflet-marker-icon")?.title;
  markers.clearLayers();
  const seen = (point) => map.getBounds().contains(position(point));
  const dot = { radius: 2.5, stroke: false, fillColor: "#8a9098", fillOpacity: 0.6, interactive: false };
  for (const pin of d3.difference(allPins.filter(seen), atlas.pins)) L.circleMarker(position(pin), dot).addTo(markers);
  atlas.clusters = clustered(atlas.pins.filter(seen));
  const taken = atlas.clusters.map((cluster) => boxAt(cluster, [-20, 12], [20, 32]));
  markPlaces(atlas.places.filter(seen), taken);
  markClusters(atlas.clusters, taken);
  if (focused) markers.getLayers().find((marker) => marker.options.title === focused)?.getElement().focus({ preventScroll: true });
  if (!atlas.isReading) showLists();
}

const pixel = (point) => atlas.map.project(position(point));
const boxAt = (point, topLeft, bottomRight) => L.bounds(pixel(point).add(topLeft), pixel(point).add(bottomRight));

/** Takes a label's box if it covers none of those taken. */
function claim(taken, box) {
  return !taken.some((other) => other.overlaps(box)) && taken.push(box) > 0;
}

/** The largest first, each with its events and their own numbers of posts. */
function clustered(pins) {
  const groups = [];
  for (const pin of pins) {
    const at = pixel(pin);
    const near = groups.find((group) => group.at.distanceTo(at) < NEAR);
    if (near) near.pins.push(pin);
    else groups.push({ at, pins: [pin] });
  }
  return d3.sort(groups, ({ pins }) => -pins.length).map(({ pins }) => ({
    pins,
    lat: d3.median(pins, ({ lat }) => lat),
    lon: d3.median(pins, ({ lon }) => lon),
    mood: moodOfAll(pins).label ?? "neutral",
    events: d3.sort(d3.groups(pins.filter((pin) => pin.event_id !== null), (pin) => eventById.get(pin.event_id)), ([, own]) => -own.length),
  }));
}

/** Where events took place comes first, and then the most named. */
function markPlaces(places, taken) {
  const size = d3.scaleSqrt([0, d3.max(atlas.places, ({ mood }) => mood.posts)], [13, 22]);
  for (const place of d3.sort(places, ({ events }) => !events.length)) {
    if (!claim(taken, boxAt(place, [-11, -10], [18 + 7.5 * place.name.length, 10]))) continue;
    const mood = moodOf(place.mood);
    const width = size(place.mood.posts);
    const disc = el(`i.${mood}`, { style: `width: ${width}px; margin-left: ${-width / 2}px` }, ["positive", "negative"].includes(mood) && MOODS[mood].sign);
    const title = `${place.name}: ${count(place.mood.posts, "post")}, ${MOODS[mood].name.toLowerCase()}`;
    addMarker(place, el(place.events.length ? "span.place.scene" : "span.place", disc, el("bdi", place.name)), title, () => showPlace(place), 1000);
  }
}

function markClusters(clusters, taken) {
  const { min, max } = atlas.map.getPixelBounds();
  for (const cluster of clusters) {
    const { pins, mood, events: [[event, own] = []] } = cluster;
    const box = boxAt(cluster, [-75, 33], [75, 62]);
    const hasRoom = event && (atlas.event ? cluster === clusters[0] : own.length > 1) && box.min.x > min.x && box.max.x < max.x && claim(taken, box);
    const badge = el(`span.cluster.${mood}`, mood !== "neutral" && sign(mood), number(pins.length));
    const html = el("div", badge, hasRoom && el("span.about", own.length < pins.length ? shareOf([event, own]) : el("bdi", event.short_title)));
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
