"""Finds questions that cannot be answered without a picture, a clip or a link that they lack."""

import re

from quizlog.questions.model import Question

_ADDRESS = re.compile(r"https?://|www\.")
_TAG = re.compile(r"<[^<>]*>")
_EMBEDDED = re.compile(r"<(?:img|audio|video|iframe)\s[^<>=]*=", re.IGNORECASE)
_LINK = re.compile(r"(\(?)<a\s([^<>]*)>((?>(?:[^<]|<(?!/?a\b))*))", re.IGNORECASE)
_MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|gif|svg|webp|mp[34]|wav|ogg|wmv|mov)\b", re.IGNORECASE)
_POINTS = re.compile(
    r"\b(?:here|this|these|he|she|it|they|link|listen|look|picture|photo|image|clip|audio|video"
    r"|hier|dies\w*|bild|qui|quest[aeio]|foto|immagine)\b",
    re.IGNORECASE,
)
# Beside a picture. Without such a word, the picture only decorates the question.
_POINTS_AT_PICTURE = re.compile(
    r"\b(?:here|this|these|shown|pictured|depicted|picture|photo|image|clip"
    r"|(?:is|was) (?:it|that)\?|hier|dies\w*|bild|abgebildet\w*|ist das\?"
    r"|qui|quest[aeio]|foto|immagine)(?!\w)",
    re.IGNORECASE,
)

# Against lower-case text. Clues say "this picture" of a film and "can be seen here" of the place
# that is asked for, so only wording that has no such second reading counts.
_NEEDS_MEDIA = re.compile(
    r"""
      (?<!\bbe\ )(?<!was\ )(?<!were\ )(?<!been\ )(?<!first\ )(?<!last\ )(?<!ly\ )(?<!often\ )
      (?<!ever\ )(?<!not\ ) \b(?:seen|shown|heard|pictured|depicted)\ here\b (?!:|\ in\ [0-9])
    | \byou\ (?:see|hear)\ here\b(?!:) | \bpictured\ (?:above|below)(?:$|[?.,)]|\ is\b)
    | \b(?:is|are)\ pictured\?$
    | \b(?:in|on|from)\ (?:this|the\ following|the\ attached)
      \ (?:picture|photo|photograph|image|screenshot|diagram|(?:audio\ |sound\ |video\ )?clip)
      (?:\ ?[?.!]$|$)
    | \b(?:shown|seen|pictured|depicted)\ in\ the\ (?:picture|photo|photograph|image)\ ?[?.]?$
    | \b(?:is|are)\ (?:shown|pictured|depicted)\ (?:above|below)\ ?[?.]?$
    | ^(?:listen\ to|watch|look\ at)\ (?:this|the(?:\ following)?)
      \ (?:picture|photo|image|(?:audio\ |sound\ |video\ )?clip)(?:[.,:]|\ and\b)
    | ^(?:wh(?:at|ich)\ country\ (?:has|uses)\ this\ flag
      |wh(?:at|ich)\ (?:country|company|brand)\ does\ this\ (?:flag|logo)\ belong\ to)\ ?\??$
    | !\[[^\]]*\]\([^)]+\) | \[img\]\S+\[/img\]
    | \?\ [\[(]?[\w/-]+\.(?:jpe?g|png|gif|mp3)[\])]?$
    | \bdoes\ this\ (?:picture|photo|photograph|image)\ show\b
    | \bthe\ (?:picture|photo|image|diagram|map)\ (?:above|below)(?:$|[?.,)]|\ shows\b)
    | \[(?:audio|video|picture|image|photo)(?:\ clue|\ clip)?\]
    | \((?:audio|video|picture|photo)\ (?:clue|clip|daily\ double)\)
    | ^(?:who|what|which|whose|where)(?:\ [a-z']+){0,3}\ is\ this\ ?\??$
    | ^(?:who\ is|who's|what\ is|name|identify)\ this
      \ (?:actor|actress|animal|bird|building|flag|logo|man|person|song|tune|woman)\ ?[?.!]?$
    | \b(?:auf|in)\ diesem\ (?:bild|foto)(?:\ (?:zu\ sehen|abgebildet|dargestellt))?\ ?\?$
    | \bzeigt\ dieses\ (?:bild|foto)\b | \bhier\ (?:abgebildet|gezeigte)
    | \bhier\ zu\ (?:sehen|hören)\ ?\?$
    | \bin\ questa\ (?:foto|immagine)\ ?\?$ | \b(?:raffigurat|mostrat)[aeio]\ qui\b
    """,
    re.VERBOSE,
)
# Each wording holds one of these, and looking for them first is many times faster.
_CUES = (
    *(" here", "this", "pict", "photo", "imag", "audio", "video", "clip", "diagram", "screenshot"),
    *("the map", " above", " below", "![", "[img", ".jp", ".png", ".gif", ".mp3"),
    *("hier ", "diese", "questa", " qui"),
)


def lost_link(text: str) -> str | None:
    """What a question in HTML would miss once its tags are gone, if anything."""
    if _EMBEDDED.search(text):
        return "a picture or clip"
    for bracket, attributes, marked in _LINK.findall(text):
        label = _TAG.sub("", marked).strip()
        # In brackets it is a stage direction, and an address that is written out stays.
        if "href" not in attributes.lower() or _ADDRESS.search(label) or (bracket and " " in label):
            continue
        is_media = _MEDIA_FILE.search(attributes) and not label[:1].isupper()
        if is_media or not label or _POINTS.search(label):
            return "its link"
    return None


def wording_that_needs_media(question: Question) -> str | None:
    """The words that point at something to see or hear, unless the question has its address."""
    text = question.text.lower()
    for cue in _CUES:
        if cue in text:
            found = _NEEDS_MEDIA.search(text)
            return found[0] if found and not _ADDRESS.search(text) else None
    return None


def leans_on(text: str, picture: str) -> bool:
    """Whether a question needs the file or address that its record keeps beside it."""
    is_media = is_address(picture) or _MEDIA_FILE.search(picture)
    return bool(is_media and _POINTS_AT_PICTURE.search(text) and not _ADDRESS.search(text))


def is_address(picture: str) -> bool:
    return _ADDRESS.match(picture) is not None
