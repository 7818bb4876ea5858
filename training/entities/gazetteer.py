"""Builds the gazetteer: python -m training.entities.gazetteer"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import jinja2
import wordfreq
from babel.languages import get_official_languages

from et_sql.core import templates
from et_sql.enrichment.entities import GAZETTEER, PLACES
from training.entities.places import LANGUAGES, UNCOUNTED, Place, all_places, own_table

ENGLISH_SPEAKING = {"US", "GB", "IE", "CA", "AU", "NZ"}
# These are named more often than their size suggests.
ENGLISH_FAME = 3
CAPITAL_FAME = 4
COUNTRY_FAME = 5
COUNTY_FAME = 0.3
LARGE_TOWN = 50_000
WORLD_FAME = 1_000_000

_NO_NAME = re.compile(
    r"((North|South|East|West)(ern)?|Central|Cent(re|er)|Coast|Capital|Upper|Lower|"
    r"District|Region|Province|Division|State|County|City|Town|[ -])*",
    re.IGNORECASE,
)
_QUALIFIER = re.compile(r"(?<=\w{6})[ -](de|del|do|da|di|am|an der|upon|on|sur)[ -].*")  # Frankfurt am Main
_MARKS = re.compile(r"[\u064b-\u0652\u200e\u200f]")  # Arabic's vowels, and the direction of writing
_LATIN = re.compile(r"[A-ZÀ-Þİ][a-zà-ÿğış][A-Za-zà-ÿğışİŞ' -]{2,}")
_OTHER_SCRIPTS = {
    "ru": re.compile(r"[А-ЯЁ][А-яЁё -]+"),
    "ar": re.compile(r"[ء-ي ]{3,}"),
    "hi": re.compile(r"[ऀ-ॿ ]{3,}"),
}
# A Russian word's ending, and those of its other cases. The first that fits counts.
_RUSSIAN_CASES = {
    "ая": "ой ую",
    "ий": "ого ом ему ем его",
    "ый": "ого ом",
    "ое": "ого ом",
    "ия": "ии ию ией",
    "а": "ы и е у ой",
    "я": "и е ю ей",
    "ь": "и я е ю ем",
    "й": "я е ю",
    "е": "я",
    "": "а е у ом",
}


def fame(place: Place) -> float:
    if place.type == "country":
        return place.people * COUNTRY_FAME
    factor = CAPITAL_FAME if place.is_capital else COUNTY_FAME if place.type == "county" else 1
    return place.people * factor * (ENGLISH_FAME if place.country_code in ENGLISH_SPEAKING else 1)


def names_of(place: Place) -> set[str]:
    return {plain(name) for name in (place.name, *place.own_names, *place.other_names)}


def plain(name: str) -> str:
    return re.sub(r"\W", "", unicodedata.normalize("NFKD", name.lower()))


def give_up(place: Place, names: set[str]) -> None:
    place.own_names = {name for name in place.own_names if plain(name) not in names}
    place.other_names = {name for name in place.other_names if plain(name) not in names}


def merge_namesakes(places: list[Place]) -> list[Place]:
    """A town stands for the area that is named after it, and a country for its namesakes within."""
    countries = {place.country_code: place for place in places if place.type == "country"}
    taken = defaultdict(set, {code: names_of(country) for code, country in countries.items()})
    places = [p for p in places if p.type == "country" or plain(p.name) not in taken[p.country_code]]
    towns = defaultdict(list)
    for place in places:
        if place.type == "town":
            towns[place.country_code, plain(place.name)].append(place)
        if place.type != "country" and place.people > LARGE_TOWN:
            give_up(place, taken[place.country_code])
    sizes = {}
    for area in (place for place in places if place.type in {"county", "region"}):
        for town in (town for name in sorted(names_of(area)) for town in towns[area.country_code, name]):
            is_inside = (
                town.region is (area.region or area)
                or abs(town.lat - area.lat) + abs(town.lon - area.lon) < 1
            )
            if is_inside and town.people * 12 > area.people:
                sizes[town] = max(sizes.get(town, town.people), min(area.people, 10 * town.people))
                give_up(area, names_of(town))
                if plain(area.name) in names_of(town):
                    area.name += " State" if area.country_code == "US" else f" {area.type.title()}"
    for town, people in sizes.items():
        town.people = people
    return places


def add_aliases(places: list[Place]) -> None:
    for name, aliases in own_table("aliases.tsv"):
        next(place for place in places if place.name == name).own_names.update(aliases.split("|"))


def inflected(name: str, language: str) -> set[str]:
    """The forms that a name takes in a sentence."""
    if language == "ar":
        joined = {letter + name for letter in "وبل"} | {"ل" + name[1:]} if name[:2] == "ال" else None
        forms = {name, *(joined or (letter + name for letter in "وبل"))}
        return forms | {re.sub("ة$", "ه", form) for form in forms}
    if language != "ru" or name.isupper():
        return {name}
    forms = {""}
    for word in name.replace("ё", "е").split():
        ending = next(ending for ending in _RUSSIAN_CASES if word.endswith(ending))
        cases = [word.removesuffix(ending) + other for other in _RUSSIAN_CASES[ending].split()]
        forms = {f"{form} {case}".lstrip() for form in forms for case in [word, *cases]}
    return forms


def spellings(place: Place) -> Iterator[tuple[str, bool, str]]:
    """Each way to write a place, whether it is the place's own, and its language if not in Latin script."""
    own = {place.name, *place.own_names}
    if place.type == "town" and place.people >= LARGE_TOWN:
        if place.people >= 40 * LARGE_TOWN:
            own |= {f"{side} {place.name}" for side in ("North", "South", "East", "West")}
        own.add(_QUALIFIER.sub("", place.name))
        if place.region and place.country_code in ENGLISH_SPEAKING:
            own |= {f"{place.name} {other}" for other in {place.region.name, *place.region.own_names}}
    elif place.type == "town" and place.country_code == "US" and place.region and place.people > UNCOUNTED:
        own |= {f"{place.name} {code}" for code in place.region.own_names if len(code) == 2}
    for name in own | {_MARKS.sub("", other) for other in place.other_names}:
        language = next((code for code, script in _OTHER_SCRIPTS.items() if script.fullmatch(name)), "")
        if language:
            # Far from where a language is spoken, a small town's name in it is more likely some other word.
            is_spoken = language in get_official_languages(place.country_code, regional=True, de_facto=True)
            if name.count(" ") < 3 and (is_spoken or name in own or fame(place) >= WORLD_FAME):
                yield from ((form, name in own, language) for form in inflected(name, language))
        elif _NO_NAME.fullmatch(name) and not (
            place.type == "town" and name == place.name and " " not in name
        ):
            continue  # "Southern District" may be anywhere, but West is a town
        elif name in own or _LATIN.fullmatch(name):
            yield name, name in own, ""


def unique_names(places: list[Place], countries: dict[str, Place]) -> Iterator[str]:
    """Of the places that share a name, all but the best known take that of their surroundings too."""
    seen = {country.name for country in countries.values()}
    for place in places:
        around = [place.region, countries.get(place.country_code)]
        if place.country_code != "US":
            around.reverse()
        options = [
            place.name,
            *(f"{place.name}, {area.name}" for area in around if area and area is not place),
        ]
        name = next((option for option in options if option not in seen), options[-1])
        seen.add(name)
        yield name


def place_rows(places: list[Place]) -> Iterator[dict[str, Any]]:
    countries = {place.country_code: place for place in places if place.type == "country"}
    ids = {place: number for number, place in enumerate(places)}
    for place, name in zip(places, unique_names(places, countries), strict=True):
        yield {
            "place_id": ids[place],
            "name": name,
            "place_type": place.type,
            "lat": place.lat,
            "lon": place.lon,
            "people": float(f"{place.people:.2g}"),
            "fame": float(f"{fame(place):.2g}"),
            "region_id": ids.get(place if place.type == "region" else place.region),
            "country_id": ids.get(countries.get(place.country_code)),
        }


def write_lines(file: Path, rows: Iterable[dict[str, Any]]) -> str:
    file.write_text("\n".join(map(json.dumps, rows)))
    return str(file)


def main() -> None:
    places = sorted(merge_namesakes(all_places()), key=lambda p: (-fame(p), p.name, p.lat, p.lon))
    add_aliases(places)
    names = (
        {"place_id": number, "spelling": spelling, "is_own": is_own, "language": language}
        for number, place in enumerate(places)
        for spelling, is_own, language in spellings(place)
    )
    rates = (
        {"word": word, "language": language, "rate": rate}
        for language in LANGUAGES
        for word, rate in wordfreq.get_frequency_dict(language).items()
    )
    macros = (templates.SQL_ROOT / "macros" / "entities.sql").read_text()
    sql = jinja2.Template(macros + (Path(__file__).parent / "gazetteer.sql").read_text()).render()
    options = "compression zstd, compression_level 15, parquet_version v2"
    with TemporaryDirectory() as folder:
        for name, rows in {"places": place_rows(places), "names": names, "rates": rates}.items():
            duckdb.read_json(write_lines(Path(folder) / name, rows), format="newline_delimited").create(name)
    duckdb.execute(f"copy ({sql}) to ? ({options})", [str(GAZETTEER)])
    types = "lat::decimal(5, 2) as lat, lon::decimal(5, 2) as lon"
    duckdb.execute(f"copy (select * replace ({types}) from places) to ? ({options})", [str(PLACES)])


if __name__ == "__main__":
    main()
