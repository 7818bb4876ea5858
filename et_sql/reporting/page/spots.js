// The column beside the map: what is on it, or the posts of the chosen marker.

function showSpot(...content) {
  const hadFocus = byId("spot").contains(document.activeElement);
  fill(byId("spot"), content).scrollTop = 0;
  if (hadFocus) byId("spot").querySelector("button")?.focus({ preventScroll: true });
}

function showLists() {
  const { event, clusters } = atlas;
  atlas.isReading = false;
  const row = (onclick, mood, words, posts) => el("li", el("button", { onclick }, sign(mood), el("span", words), el("small", number(posts))));
  const clusterRow = (cluster) => {
    const { pins, mood, event } = cluster;
    const first = pins.find((pin) => pin.event_id === event?.id) ?? pins[0];
    const words = [el("bdi", event?.title ?? `Around ${coordinates(cluster)}`), first.created_at != null && el("small", `from ${moment(first.created_at)}`)];
    return row(() => showPins(cluster), mood, words, pins.length);
  };
  const placeRow = (place) => row(() => visit(place), moodOf(place.mood), el("bdi", place.name), place.mood.posts);
  const places = placesOf(event).slice(0, 40);
  showSpot(
    event && el("p.only", "Only the event ", eventLink(event.id)),
    clusters.length > 0 && [el("h3.minor", "Where posts were sent from"), el("ol.spots", clusters.slice(0, 5).map(clusterRow))],
    places.length > 0 && [el("h3.minor", "Most named places"), el("ol.spots", places.map(placeRow))],
  );
}

function visit(place) {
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
    el("ul.posts", posts.map((post) => postCard(post, eventLink(post.event_id)))),
  );
}

function showPlace({ name, mood, examples }) {
  showPosts(name, [el("p.quiet", `Named in ${number(mood.posts)} of the events’ posts that were read`), moodBar(mood)], examples);
}

function showPins(cluster) {
  const different = d3.groups(cluster.pins, ({ text }) => text).map(([, same]) => ({ ...same[0], repeats: same.length - 1 }));
  const summary = el("p.quiet", `Around ${coordinates(cluster)}.`, different.length > 50 && " The first 50 follow.");
  showPosts(`${count(cluster.pins.length, "post")} sent from here`, summary, different.slice(0, 50));
}
