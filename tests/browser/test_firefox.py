"""A smoke test in Debian's Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import json
import re
import subprocess
from contextlib import contextmanager

from newsroom import TITLES
from report_support import program
from websockets.sync.client import connect

READ_THE_PAGE = """(async () => {
    const found = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((done) => setTimeout(done, 50));
        return document.querySelector(selector);
    };
    const opened = (await found("#panel h3")).textContent;
    const search = await found("[name=search]");
    search.value = "hit-and-run";
    search.dispatchEvent(new Event("input", { bubbles: true }));
    const why = (await found(".why")).textContent;
    (await found("nav [href='#map']")).click();
    const place = (await found(".place bdi")).textContent;
    await found("#panel svg rect");
    return JSON.stringify([opened, why, place, location.hash]);
})()"""


@contextmanager
def firefox(profile):
    """A function that sends a command, and the list of what the page has logged."""
    command = [
        program("firefox-esr", "firefox"),
        "--headless",
        "--profile",
        profile,
        "--remote-debugging-port=0",
    ]
    logged = []

    def send(method, **params):
        socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (answer := json.loads(socket.recv(timeout=120)))["type"] == "event":
            logged.append(answer["params"])
        assert answer["type"] == "success", answer
        return answer["result"]

    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                send("session.new", capabilities={})
                send("session.subscribe", events=["log.entryAdded"])
                yield send, logged
        finally:
            process.kill()


def test_firefox_opens_an_event_searches_and_draws_the_map(news, tmp_path):
    with firefox(tmp_path) as (send, logged):
        tab = send("browsingContext.create", type="tab")["context"]
        send("browsingContext.navigate", context=tab, url=f"{news.as_uri()}#event=2", wait="complete")
        answer = send("script.evaluate", expression=READ_THE_PAGE, target={"context": tab}, awaitPromise=True)
    assert logged == []
    assert json.loads(answer["result"]["value"]) == [
        TITLES[2][1],
        "Found in the title, 20 of 20 posts",
        "Cardiff",
        "#search=hit-and-run",
    ]
