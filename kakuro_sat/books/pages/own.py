"""A publisher's own pages, from Markdown that markdown-it-py reads.

Each file starts a page, and so does each top-level heading, which also goes into the contents.
What a book cannot print is refused with its line, and is never dropped. Nothing is fetched: a
link's address is printed after its text.
"""

import os
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from kakuro_sat.books.flowables import Design, NewPage, Story
from kakuro_sat.books.manuscript import Manuscript
from kakuro_sat.core.errors import InputError
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.formats.shared.text import check_length, decode
from kakuro_sat.reading.sources import content_of, naming
from kakuro_sat.system.files import PathName

# Tables, struck text and HTML are parsed only so that they can be refused by name.
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_REFUSED = {
    "image": "a picture",
    "table": "a table",
    "s": "struck text",
    "html_block": "HTML",
    "html_inline": "HTML",
    "code_inline": "code",
    "fence": "code",
    "code_block": "code, which is what Markdown makes of a line that starts with four spaces",
}
_ADVICE = (
    "Use headings, paragraphs, emphasis, lists, quotations, links and rules. "
    "A backslash makes the sign after it plain text, as in \\<."
)
_NESTING = ("bullet_list", "ordered_list", "blockquote")
_DEEPEST = 4  # more would leave a small page no room for the text
_INDENT = 1.8  # of a list or a quotation, in font sizes
_TAGS = {"em": "i", "strong": "b"}


def read_markdown(path: PathName, fonts: Fonts) -> SyntaxTreeNode:
    """Parse a file, and raise unless all of it can be printed."""
    with naming(path):
        if os.path.isdir(path):
            raise InputError("this is a folder", advice="Name each Markdown file in it.")
        content = content_of(path)
        check_length(len(content))
        text = content if isinstance(content, str) else decode(content)
        root = SyntaxTreeNode(_PARSER.parse(text))
        if not root.children:
            raise InputError("this page has no text")
        for block in root.children:
            _check(block, fonts, line=1, depth=0)
    return root


def front_pages(design: Design, book: Manuscript) -> Story:
    return _pages(design, book.front_pages)


def back_pages(design: Design, book: Manuscript) -> Story:
    return _pages(design, book.back_pages)


def _pages(design: Design, files: Sequence[SyntaxTreeNode]) -> Story:
    story: Story = []
    for file in files:
        if file.children[0].tag != "h1":
            story.append(NewPage())
        for block in file.children:
            if block.tag == "h1":
                story += [NewPage(_plain(block)), *design.headed(_markup(design, block))]
            else:
                story += _block(design, block, design.body)
    return story


def _check(node: SyntaxTreeNode, fonts: Fonts, line: int, depth: int) -> int:
    """Refuse what cannot be printed. Only blocks know their lines, so this returns the last one."""
    if node.map:
        line = node.map[0] + 1
    if node.type in _REFUSED:
        raise InputError(
            f"a book's page cannot have {_REFUSED[node.type]}", line=line, advice=_ADVICE
        )
    if node.type in _NESTING:
        depth += 1
    if depth > _DEEPEST:
        raise InputError(f"lists and quotations go at most {_DEEPEST} deep", line=line)
    if node.type in ("softbreak", "hardbreak"):
        return line + 1
    if node.type == "text":
        try:
            fonts.checked(node.content.replace("\t", " "))
        except InputError as error:
            error.line = line
            raise
    for child in node.children:
        line = _check(child, fonts, line, depth)
    return line


def _block(design: Design, node: SyntaxTreeNode, style: ParagraphStyle) -> Story:
    size = style.fontSize
    if node.type == "paragraph":
        return [Paragraph(_markup(design, node), style)]
    if node.type == "hr":
        return [design.rule(0.2, before=size, after=1.2 * size)]
    if node.type == "heading":
        heading = design.subheading.clone("heading", leftIndent=style.leftIndent)
        if node.tag not in ("h1", "h2"):
            heading.fontName = design.fonts.name(bold=True, italic=True)
            heading.fontSize = size
        return [Paragraph(_markup(design, node), heading)]
    if node.type == "blockquote":
        inner = style.clone(
            "quotation",
            leftIndent=style.leftIndent + _INDENT * size,
            fontName=design.fonts.name(italic=True),
        )
        return [flowable for child in node.children for flowable in _block(design, child, inner)]
    return _list(design, node, style)


def _list(design: Design, node: SyntaxTreeNode, style: ParagraphStyle) -> Story:
    size = style.fontSize
    if node.type == "ordered_list":
        start = int(node.attrs.get("start", 1))
        bullets = [f"{start + at}." for at in range(len(node.children))]
    else:
        bullets = [design.fonts.checked("\N{BULLET}")] * len(node.children)
    indent = max(_INDENT * size, design.fonts.width(f"{bullets[-1]}  ", size))
    inner = style.clone(
        "item",
        leftIndent=style.leftIndent + indent,
        bulletIndent=style.leftIndent,
        spaceAfter=size / 4,
    )
    story: Story = []
    for bullet, item in zip(bullets, node.children, strict=True):
        blocks = list(item.children)
        opening = ""
        if blocks and blocks[0].type == "paragraph":
            opening = _markup(design, blocks.pop(0))
        story.append(Paragraph(opening or "&nbsp;", inner, bulletText=bullet))
        for block in blocks:
            story += _block(design, block, inner)
    story[-1].spaceAfter = style.spaceAfter
    return story


def _markup(design: Design, node: SyntaxTreeNode) -> str:
    """The text within a block, in platypus's markup."""
    if node.type == "text":
        return design.markup(node.content)
    if node.type == "softbreak":
        return " "
    if node.type == "hardbreak":
        return "<br/>"
    inner = "".join(_markup(design, child) for child in node.children)
    if node.type in _TAGS:
        return f"<{_TAGS[node.type]}>{inner}</{_TAGS[node.type]}>"
    if node.type == "link":
        address = _PARSER.normalizeLinkText(str(node.attrs["href"])).removeprefix("mailto:")
        if address and address != _plain(node):
            return f"{inner} ({design.markup(address)})"
    return inner


def _plain(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if node.type == "text":
        return node.content
    return "".join(map(_plain, node.children))
