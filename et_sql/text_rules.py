"""What a link, a mention, a hashtag, a repost's prefix and a script without spaces are, for every job.

These patterns mean the same to DuckDB, Spark and Python's `re`. Templates read them as `rules.LINK`.
"""

# `[!-~]` is any visible ASCII character. A bare domain is a link only with a path, as in bbc.in/news.
LINK = r"(?i:https?:[!-~]*|www\.[!-~]+|[a-z0-9][a-z0-9.-]*\.[a-z]{2,}/[!-~]*)"

# A handle may go on with a server or a domain: @name@host.social, @name.bsky.social.
HANDLE = r"[A-Za-z0-9_]+(?:[.@-][A-Za-z0-9_]+)*"
MENTION = f"@{HANDLE}"
REPOST_PREFIX = rf"^(?:(?:RT|rt) {MENTION}(?:\s?:\s*|\s+))+"

# Python's `re` has no classes of this kind, so this one is for SQL only.
HASHTAG = r"#[\p{L}\p{M}\p{N}_]+"

# The insides of character classes.
IDEOGRAPHS = "\u3005\u3400-\u9fff"
KATAKANA = "\u30a1-\u30fa"
KANA_LENGTH_MARK = "\u30fc"
HIRAGANA = "\u3041-\u309f"
UNSPACED_LETTERS = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese and Khmer
UNSPACED = IDEOGRAPHS + KATAKANA + KANA_LENGTH_MARK + HIRAGANA + UNSPACED_LETTERS
