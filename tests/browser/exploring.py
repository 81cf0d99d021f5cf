"""What the explorer's tests and its benchmark share."""

from urllib.parse import parse_qs, urlsplit

from tests.support import need

#: Starting Python can take this long on a busy machine, in milliseconds.
PATIENCE = 120_000


def need_pyodide(site):
    need((site / "pyodide").is_dir(), "Pyodide (which the build fetches)")


def settled(panel):
    """Wait for the panel's answer."""
    done = panel.page.locator("[data-state=idle], [data-state=failed]")
    panel.and_(done).wait_for(timeout=PATIENCE)
    assert panel.get_attribute("data-state") == "idle", panel.locator(".failure").text_content()


def press(panel, selector):
    """Click a button, and wait for the answer."""
    panel.locator(selector).first.click()
    settled(panel)


def shows(locator, text):
    from playwright.sync_api import expect

    expect(locator).to_contain_text(text, timeout=PATIENCE)


def set_fields(panel, **values):
    """Choose from lists and type in fields. An underscore in a name stands for a hyphen."""
    for name, value in values.items():
        field = panel.locator(f"[name={name.replace('_', '-')}]")
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)


def enter_cards(panel, ask, *groups):
    set_fields(panel, ask=ask)
    panel.locator(".clear").click()
    for seat, cards in enumerate(groups):
        panel.locator("[name=cards]").nth(seat).fill(cards)


def open_file(opener, name, text):
    """Choose a file with this content in the file input inside `opener`."""
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    opener.locator("[type=file]").set_input_files(file)


def saved_by(button):
    """The path of the file that a click downloads."""
    with button.page.expect_download() as saved:
        button.click()
    return saved.value.path()


def query_of(page):
    return parse_qs(urlsplit(page.evaluate("location.href")).query)
