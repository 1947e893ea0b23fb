"""A student's pictures and Markdown as HTML that can run no script and load nothing remote."""

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from grader.judge.result import Exhibit
from grader.run.worker.names import IN_BROWSER

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Browsers run no script and fetch nothing for an SVG inside <img>, which is the only way that one is shown.
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g|gif|webp|bmp|avif|svg\+xml);base64,[A-Za-z0-9+/=]*")
_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_MAX_ADDRESS_SHOWN = 200
_TAGS = frozenset(
    [
        "a",
        "b",
        "blockquote",
        "br",
        "code",
        "del",
        "div",
        "em",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "hr",
        "i",
        "img",
        "li",
        "ol",
        "p",
        "pre",
        "s",
        "span",
        "strong",
        "sub",
        "sup",
        "table",
        "tbody",
        "td",
        "th",
        "thead",
        "tr",
        "u",
        "ul",
    ]
)
_ATTRIBUTES = {"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}}
_FIGURE = Markup('<figure class="exhibit exhibit-{}">{}{}</figure>')


def exhibit_html(exhibit: Exhibit) -> Markup:
    """A `<figure class="exhibit">` with its caption. A page's content policy must allow `img-src data:`."""
    body = _image(exhibit) if exhibit.kind == "image" else markdown_html(exhibit.content)
    caption = Markup("<figcaption>{}</figcaption>").format(exhibit.caption) if exhibit.caption else ""
    return _FIGURE.format(exhibit.kind, body, caption)


def _image(exhibit: Exhibit) -> Markup:
    address = exhibit.content
    if _EMBEDDED.fullmatch(address):
        return Markup('<img src="{}" alt="{}" style="max-width: 100%">').format(address, exhibit.caption or "Picture")
    shown = address[:_MAX_ADDRESS_SHOWN]
    if _WEB_ADDRESS.fullmatch(address):
        link = Markup('<a href="{}" rel="noopener noreferrer" target="_blank">{}</a>').format(address, shown)
        return Markup("<p>This picture is on the web, and is not loaded here: {}</p>").format(link)
    if address.startswith("data:"):
        return Markup("<p>This picture is in a format that is not shown here. Open the notebook to see it.</p>")
    return Markup("<p>This picture is a file that was not handed in: <code>{}</code></p>").format(shown)


def markdown_html(text: str, replace: Callable[[str], str] = lambda address: "") -> Markup:
    """`replace` may give an embedded picture for an address that would be left out."""
    if IN_BROWSER:  # it has no nh3, so there the text's own tags stay text
        return Markup(_parser().render(text))
    import nh3

    def kept(tag: str, attribute: str, value: str) -> str | None:
        value = value if _is_safe(attribute, value) else replace(value)
        return value if _is_safe(attribute, value) else None

    return Markup(
        nh3.clean(
            _parser().render(text),
            tags=set(_TAGS),
            attributes=_ATTRIBUTES,
            attribute_filter=kept,
            url_schemes={"http", "https", "data"},
            set_tag_attribute_values={"img": {"style": "max-width: 100%"}},
        )
    )


def _is_safe(attribute: str, value: str) -> bool:
    pattern = {"src": _EMBEDDED, "href": _WEB_ADDRESS}.get(attribute)
    return pattern is None or pattern.fullmatch(value) is not None


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": not IN_BROWSER}).enable(["table", "strikethrough"])
