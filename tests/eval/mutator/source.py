"""Just enough structure of a model's Jinja source to edit it. A wrong guess costs nothing,
since each mutant is built and measured before it counts."""

import re
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""(?P<blank>\s+) | (?P<comment>--[^\n]*|/\*.*?\*/|\{\#.*?\#\})
    | (?P<verbatim>\{%-?\s*(set\s+\w+|call\s[^%]*|raw)\s*-?%\}.*?\{%-?\s*end(set|call|raw)\s*-?%\})
    | (?P<statement>\{%.*?%\}) | (?P<value>\{\{.*?\}\})
    | (?P<string>'(?:[^']|'')*'|"[^"]*") | (?P<word>\w+) | (?P<mark>.)""",
    re.DOTALL | re.VERBOSE,
)
_REF = re.compile(r"""\{\{-?\s*ref\s*\(\s*['"](\w+)['"]\s*\)\s*-?\}\}""")


@dataclass
class Token:
    kind: str
    text: str
    start: int
    end: int
    depth: int  # of parentheses; a parenthesis has the depth of its surroundings

    @property
    def lower(self):
        return self.text.lower()

    @property
    def ref(self):
        match = _REF.fullmatch(self.text)
        return match and match[1]


def tokenize(text):
    depth = 0
    for match in _TOKEN.finditer(text):
        depth -= match[0] == ")"
        yield Token(match.lastgroup, match[0], match.start(), match.end(), depth)
        depth += match[0] == "("


@dataclass
class Item:
    """One entry of a select list."""

    tokens: list
    comma: Token | None  # the one that goes with it

    @property
    def words(self):
        return [token.lower for token in self.tokens]

    @property
    def is_bare(self):
        return self.tokens[-1].kind == "word" and self.words[:-1] in ([], [self.words[0], "."])

    @property
    def name(self):
        named = self.is_bare or (self.words[-2:-1] == ["as"] and self.tokens[-1].kind == "word")
        editable = all(token.kind not in ("statement", "verbatim") for token in self.tokens)
        return self.words[-1] if named and editable else None

    @property
    def column(self):
        """The column that it only passes along, under any name."""
        words = self.words[:-2] if self.words[-2:-1] == ["as"] else self.words
        return (
            words[-1] if words[:-1] in ([], [words[0], "."]) and words[-1].isidentifier() else None
        )

    @property
    def span(self):
        return self.tokens[0].start, self.tokens[-1].end

    @property
    def expression_span(self):
        return self.tokens[0].start, self.tokens[-1 if self.is_bare else -3].end

    def removal(self):
        return [(*self.span, ""), (self.comma.start, self.comma.end, "")]


@dataclass
class Select:
    at: int  # index of the SELECT token
    items: list
    table: Token | None  # what follows FROM

    @property
    def is_star(self):
        return [item.words for item in self.items] == [["*"]]


class Source:
    def __init__(self, text):
        self.text = text
        self.tokens = [t for t in tokenize(text) if t.kind not in ("blank", "comment")]
        self.words = [token.lower for token in self.tokens]
        self.selects = [self._select(at) for at in self.find("select")]
        self.ctes = {
            self.words[s.at - 3]: s
            for s in self.selects
            if self.words[s.at - 2 : s.at] == ["as", "("]
        }

    def find(self, *words):
        """The indexes at which these tokens follow one another."""
        size = len(words)
        return [at for at in range(len(self.words)) if tuple(self.words[at : at + size]) == words]

    def closing(self, at):
        """The index of the parenthesis that closes the one at `at`."""
        rest = range(at + 1, len(self.tokens))
        return next((i for i in rest if self.tokens[i].depth <= self.tokens[at].depth), at)

    def edit(self, edits):
        text = self.text
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def repointed(self, token, name):
        """The text with this ref() naming another model."""
        return self.edit([(token.start, token.end, f"{{{{ ref('{name}') }}}}")])

    def slice(self, span):
        return self.text[span[0] : span[1]]

    def _select(self, at):
        depth, groups, commas, table = self.tokens[at].depth, [[]], [], None
        for i in range(at + 1 + (self.words[at + 1 : at + 2] == ["distinct"]), len(self.tokens)):
            token = self.tokens[i]
            if token.depth < depth or (token.depth == depth and token.lower in ("from", "union")):
                table = self.tokens[i + 1] if token.lower == "from" else None
                break
            if token.depth == depth and token.text == ",":
                commas.append(token)
                groups.append([])
            else:
                groups[-1].append(token)
        commas += commas[-1:] or [None]
        items = [Item(group, comma) for group, comma in zip(groups, commas, strict=True) if group]
        return Select(at, items, table)

    def unordered_lists(self):
        """The names of the items that join values into one in no stated order."""
        items = (item for select in self.selects for item in select.items)
        functions = {"string_agg", "listagg", "array_agg"}
        return {i.name for i in items if functions & {*i.words} and "order" not in i.words}

    def spine(self):
        """The model's last select, the CTE that it is FROM, and so on down."""
        outer = [select for select in self.selects if self.tokens[select.at].depth == 0]
        chain = outer if len(outer) == 1 else []
        while chain and chain[-1].table:
            below = self.ctes.get(chain[-1].table.lower)
            if not below or below in chain:
                break
            chain.append(below)
        return chain

    def output_items(self):
        """The named items of the select that decides the model's columns."""
        listed = next((select for select in self.spine() if not select.is_star), None)
        return [item for item in listed.items if item.name and item.comma] if listed else []
