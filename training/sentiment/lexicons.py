"""What is known of a word before any labelled post is read: its valence and its language."""

import math
from collections import defaultdict

import wordfreq
from emosent import EMOJI_SENTIMENT_DICT
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

VADER = SentimentIntensityAnalyzer()

# Other scripts are told by their letters. These are wordfreq's languages that share ours.
LATIN_SCRIPT = "ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
# Rough shares of posts, against 1 for each of the others.
MOST_COMMON = {"es": 25, "pt": 18, "id": 12, "fr": 8, "tr": 6, "fil": 5, "it": 4, "de": 4, "nl": 2}
RAREST = 1e-7  # the frequency of a word that a language's list lacks

# Model-labelled: common symbols that the emoji ranking and their names do not rate well.
UNRATED = {
    1: "<3 🥰 🤩 🥳 🤗 🧡 🤍 🫶 ^_^ ^^ (:",
    0.5: "🤣 🙂 🤞 🤝 🤘 🔥",
    -0.5: "🙄 🤦 🤥 🤡 🤒 🤕 🥴 -_-",
    -1: "</3 🤬 🤮 🤢 🖕 ☹ 🙁 😡 💔 👎 😢",
}

# Mentioning a group of people is no opinion, whatever the labelled posts say of that group.
GROUPS = """
    gay lesbian bisexual trans transgender queer lgbt lgbtq black white woman women man men female male
    immigrant refugee migrant foreigner disabled autistic deaf latino latina hispanic asian african arab roma
    muslim christian catholic protestant jew jewish hindu sikh buddhist atheist sunni shia
    afghan american chinese indian iranian iraqi israeli kurd kurdish mexican nigerian pakistani palestinian
    russian somali syrian turk turkish ukrainian democrat republican liberal conservative
"""

NEGATED_WORDS = 800
NEGATING_FRAMES = [
    f"{start} {{}}{end}"
    for start in (
        "not",
        "never",
        "no",
        "nobody",
        "nobody was",
        "no one was",
        "nothing",
        "I don't",
        "I'm not",
        "it isn't very",
        "not the",
    )
    for end in ("", " it", " at all", " this time", " in the town")
]

# The labelled posts were collected by searching for these.
DATE_WORDS = "tomorrow tonight today night day march may sat sun st nd rd th"


def word_valences() -> dict[str, float]:
    """From -4 to 4."""
    return {word.lower(): valence for word, valence in VADER.lexicon.items()}


def emoji_valences() -> dict[str, float]:
    """From about -1 to 1: how the posts that use an emoji were rated, plus the valence of its name."""
    valences: dict[str, float] = defaultdict(float)
    for emoji, name in VADER.emojis.items():
        if len(emoji) == 1:
            valences[emoji] = VADER.polarity_scores(name)["compound"]
    for emoji, rated in EMOJI_SENTIMENT_DICT.items():
        # Posts with any emoji lean positive, and a rare emoji's rating is mostly noise.
        trust = rated["occurrences"] / (rated["occurrences"] + 30)
        valences[emoji] = (1 - 0.7 * trust) * valences[emoji] + 1.5 * trust * (
            rated["sentiment_score"] - 0.15
        )
    for valence, symbols in UNRATED.items():
        valences.update(dict.fromkeys(symbols.split(), valence))
    return {symbol: valence for symbol, valence in valences.items() if symbol[1:] or ord(symbol) >= 0x2600}


def english_words() -> list[str]:
    return [word for word in wordfreq.top_n_list("en", 40_000) if word.replace("'", "").isalpha()]


def english_odds() -> dict[str, float]:
    """The log-odds that a word is from an English post and not from one in another language."""
    english = wordfreq.get_frequency_dict("en")
    shares = dict.fromkeys(LATIN_SCRIPT.split(), 1) | MOST_COMMON
    words = set(english_words())
    elsewhere: dict[str, float] = defaultdict(float)
    for language, share in shares.items():
        words.update(wordfreq.top_n_list(language, 6000 if language in MOST_COMMON else 1000))
        for word, frequency in wordfreq.get_frequency_dict(language, "small").items():
            # Filipino is written with so much English that its list would claim every English word.
            if language != "fil" or frequency > 3 * english.get(word, 0):
                elsewhere[word] += frequency * share / sum(shares.values())
    odds = {word: math.log((english.get(word, 0) + RAREST) / (elsewhere[word] + RAREST)) for word in words}
    return {
        word: max(-5, min(4, value)) / (1 if word[1:] else 3)
        for word, value in odds.items()
        if word.replace("'", "").isalpha()
    }


def negated_examples() -> list[tuple[str, float, float]]:
    """Short made-up posts with their chances of negative and positive. The teacher saw too few such."""
    valences = word_valences()
    strong = [word for word in english_words() if abs(valences.get(word, 0)) >= 1.5][:NEGATED_WORDS]
    return [
        (frame.format(word), *((0.85, 0.03) if valences[word] > 0 else (0.1, 0.5)))
        for word in strong
        for frame in NEGATING_FRAMES
    ]
