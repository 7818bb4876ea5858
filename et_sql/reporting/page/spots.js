// The column beside the map: what is on it, or the posts of the chosen marker.

function showSpot(...content) {
  const hadFocus = byId("spot").contains(document.activeElement);
  fill(byId("spot"), content).scrollTop = 0;
  if (hadFocus) byId("spot").querySelector("button")?.focus({ preventScroll: true });
}

const shareOf = ([event, own]) => [`${number(own.length)} on “`, el("bdi", event.short_title), "”"];

/** How many of a cluster's posts each of its leading events has. */
function shares({ pins, events }) {
  const leading = events.slice(0, 3);
  const rest = pins.length - d3.sum(leading, ([, own]) => own.length);
  return [leading.map((share) => el("small", shareOf(share))), leading.length > 0 && rest > 0 && el("small", count(rest, "other"))];
}

const happened = ({ events }) =>
  events.length > 0 && el("small", "Place of “", el("bdi", events[0].short_title), "”", events.length > 1 && ` and ${count(events.length - 1, "more event")}`);

function showLists() {
  const { event, clusters, pins, places } = atlas;
  atlas.isReading = false;
  const row = (onclick, mood, words, posts) => el("li", el("button", { onclick }, sign(mood), el("span", words), el("small", count(posts, "post"))));
  const clusterRow = (cluster) => row(() => showPins(cluster), cluster.mood, [coordinates(cluster), event ? el("small", `from ${moment(cluster.pins[0].created_at)}`) : shares(cluster)], cluster.pins.length);
  const placeRow = (place) => row(() => visitPlace(place), moodOf(place.mood), [el("bdi", place.name), happened(place)], place.mood.posts);
  showSpot(
    event && el("p.only", "Only the event ", eventLink(event.id)),
    view.event && !event && el("p.only", "The open event has nothing on the map, so these are all the listed events."),
    pins.length + places.length === 0 && el("p.only", "Nothing on the map matches the filters."),
    clusters.length > 0 && [el("h3.minor", "Where posts were sent from"), el("ol.spots", clusters.slice(0, 5).map(clusterRow))],
    places.length > 0 && [el("h3.minor", "Named places"), el("ol.spots", places.slice(0, 40).map(placeRow))],
  );
}

function visitPlace(place) {
  showPlace(place);
  const isInView = atlas.map.getBounds().contains(position(place));
  atlas.map.setView(position(place), isInView ? Math.max(atlas.map.getZoom(), 5) : 5, { animate: false });
}

function showPosts(heading, summary, posts) {
  atlas.isReading = true;
  showSpot(
    el("button.link", { onclick: showLists }, "← Back"),
    written("h3", heading),
    summary,
    postList(posts, { first: 10, footer: (post) => eventLink(post.event_id) }),
  );
}

function showPlace({ name, mood, posts }) {
  const whose = atlas.event ? "the event’s" : "the listed events’";
  const events = atlas.event ? [atlas.event] : view.events;
  const isSample = events.some((event) => event.mood.posts < event.posts);
  const summary = el("p.quiet", `Named in ${number(mood.posts)} of ${whose} ${isSample ? "sampled " : ""}posts${view.hasRange ? " in the time range" : ""}.`);
  showPosts(name, [summary, moodBar(mood)], posts());
}

function showPins(cluster) {
  const summary = el("p.quiet.shares", `Around ${coordinates(cluster)}.`, shares(cluster));
  showPosts(`${count(cluster.pins.length, "post")} sent from here`, summary, [...new Set([...cluster.events.flatMap(([, own]) => own), ...cluster.pins])]);
}
