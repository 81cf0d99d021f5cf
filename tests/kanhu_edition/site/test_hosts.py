"""What a host and a search engine are given."""

import os
import subprocess

import pytest
import yaml
from check_jsonschema import main as check_jsonschema
from lxml import etree, html

from kanhu_edition.site import build_site
from tests.support import ROOT, small_book

BASE = "https://example.org/someone/kanhu/"
WORKFLOW, READ_THE_DOCS = ROOT / ".github/workflows/pages.yml", ROOT / ".readthedocs.yaml"


@pytest.mark.parametrize(
    ("schema", "file"), [("github-workflows", WORKFLOW), ("readthedocs", READ_THE_DOCS)]
)
def test_each_configuration_fits_its_hosts_schema(schema, file):
    with pytest.raises(SystemExit) as ending:
        check_jsonschema(["--builtin-schema", f"vendor.{schema}", str(file)])
    assert ending.value.code == 0


def test_the_workflow_builds_with_the_address_that_pages_gives_and_uploads_the_site():
    steps = yaml.safe_load(WORKFLOW.read_bytes())["jobs"]["build"]["steps"]
    [asking] = [step for step in steps if "configure-pages" in step.get("uses", "")]
    [building] = [step for step in steps if step.get("run", "").startswith("make")]
    assert steps.index(asking) < steps.index(building)
    assert f"steps.{asking['id']}.outputs.base_url" in building["env"]["KANHU_BASE_URL"]
    plan = subprocess.check_output([*building["run"].split(), "--dry-run"], cwd=ROOT, text=True)
    assert f"kanhu build {steps[-1]['with']['path']}\n" in plan


def test_read_the_docs_builds_with_its_address_and_gets_the_whole_site(tmp_path):
    (tmp_path / "Makefile").write_text(
        "epub pdf:\n\tmkdir -p _build/html; echo $$KANHU_BASE_URL > _build/html/.base\n"
    )
    given = {"READTHEDOCS_CANONICAL_URL": BASE, "READTHEDOCS_OUTPUT": f"{tmp_path}/_readthedocs/"}
    for command in yaml.safe_load(READ_THE_DOCS.read_bytes())["build"]["jobs"]["build"]["html"]:
        subprocess.run(["sh", "-c", command], cwd=tmp_path, env=os.environ | given, check=True)
    assert (tmp_path / "_readthedocs/html/.base").read_text() == f"{BASE}\n"


@pytest.mark.slow
def test_with_its_address_the_site_has_canonical_links_alternates_and_a_sitemap(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("KANHU_BASE_URL", BASE.rstrip("/"))
    out, languages = tmp_path / "out", ["en", "zh-Hant"]
    build_site(out, languages, root=small_book(tmp_path / "book"))
    pages = [f"{lang}/{name}.html" for lang in languages for name in ("index", "other")]
    listed = etree.parse(out / "sitemap.xml").iterfind("{*}url/{*}loc")
    assert [each.text for each in listed] == [BASE + path for path in ("", *pages)]
    for path in ("", *pages):
        page, name = html.parse(out / (path or "index.html")), path.partition("/")[2]
        assert page.xpath("//link[@rel='canonical']/@href") == [BASE + path]
        alternates = {a.get("hreflang"): a.get("href") for a in page.xpath("//link[@hreflang]")}
        assert alternates == {lang: f"{BASE}{lang}/{name or 'index.html'}" for lang in languages}


def test_without_it_no_address_is_invented(site):
    assert (site / ".nojekyll").is_file()
    assert not (site / "sitemap.xml").exists()
    page = html.parse(site / "en/text/douhu.html")
    assert page.xpath("//link[@rel='canonical']") == []
    assert "../../zh-Hans/text/douhu.html" in page.xpath("//link[@hreflang='zh-Hans']/@href")
