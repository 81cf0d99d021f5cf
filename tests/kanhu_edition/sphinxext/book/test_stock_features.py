"""What Sphinx and MyST give any page works in the book's pages too."""

from lxml import html

HEAD = "---\nenglish_only: true\n---\n\n(trial)=\n# Trial\n\n"
AROUND_A_QUOTATION = """
Before.[^aside] See {ref}`the passage <quoted>` and [there](#quoted).

(quoted)=
```{kanhu:passage} douhu.1
```

```{eval-rst}
Of |version|.
```

[^aside]: An aside.
"""
MODULES = {
    "trial_shapes": 'class Shape:\n    """A shape."""\n',
    "trial_areas": "from __future__ import annotations\n\n"
    'def area(shape: Shape, scale: int) -> float:\n    """Its area."""\n',
}


def test_footnotes_labels_and_substitutions_work_around_a_directive(miniature):
    built = miniature({"index.md": HEAD + AROUND_A_QUOTATION}, version="9.8")
    page = html.fromstring(built.html())
    assert built.warnings == ""
    assert page.xpath("//main//a[@href='#quoted']//text()") == ["the passage", "there"]
    assert "鬭虎" in page.get_element_by_id("quoted").text_content()
    assert "Of 9.8." in page.text_content()
    (mark,) = page.find_class("footnote-reference")
    assert "An aside." in page.get_element_by_id(mark.get("href")[1:]).text_content()


def test_a_type_from_another_module_is_linked_by_its_short_name(miniature, tmp_path, monkeypatch):
    for name, code in MODULES.items():
        (tmp_path / f"{name}.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    blocks = (f"```{{eval-rst}}\n.. automodule:: {name}\n   :members:\n```\n" for name in MODULES)
    page = html.fromstring(miniature({"index.md": HEAD + "\n".join(blocks)}).html())
    signature = page.get_element_by_id("trial_areas.area")
    assert "area(shape: Shape, scale: int)" in signature.text_content()
    assert signature.xpath(".//a[contains(@class, 'reference')]/@href") == ["#trial_shapes.Shape"]
