"""Sphinx settings. ``kanhu build`` runs Sphinx with this file once for each language."""

from kanhu_rules import __version__

project = "Kanhu"
author = "Kanhu Edition"
version = release = __version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.githubpages",
    "kanhu_edition.sphinxext.book",
    "kanhu_edition.theme",
    "kanhu_edition.explorer.panels",
]

# A project of its own, which the manual shows.
exclude_patterns = ["manual/paper"]

myst_enable_extensions = ["colon_fence", "deflist"]
# Sphinx's own smart quotes turn the wrong way after a Chinese character.
smartquotes = False
highlight_language = "text"

autodoc_member_order = "bysource"
# A default's repr can hold a memory address or a path, which would differ between builds.
autodoc_preserve_defaults = True
add_module_names = False
toc_object_entries = False

# Each example runs in an empty folder, since some write files.
doctest_global_setup = """
import contextlib as _contextlib, tempfile as _tempfile
_folder = _contextlib.ExitStack()
_folder.enter_context(_contextlib.chdir(_folder.enter_context(_tempfile.TemporaryDirectory())))
__name__ = "__main__"
"""
doctest_global_cleanup = "_folder.close()"
doctest_show_successes = False

html_theme = "kanhu"
html_permalinks_icon = "§"
html_copy_source = False
html_use_index = html_domain_indices = False

epub_theme = "kanhu"
epub_basename = "kanhu"
epub_contributor = epub_publisher = author
epub_tocscope = "includehidden"
epub_tocdup = False
epub_show_urls = "no"
# Sphinx keeps its doctrees in the output folder unless told otherwise, and then warns of them.
suppress_warnings = ["epub.unknown_project_files"]

latex_engine = "xelatex"
latex_domain_indices = False
latex_elements = {
    "papersize": "a4paper",
    "printindex": "",
    # Sphinx would set up Chinese for zh_CN alone, and with fonts that lack Pan's graphs.
    "babel": r"""
% Without babel or polyglossia, Sphinx's names for things take effect at once.
\providecommand\addto[2]{#2}
\usepackage[AutoFallBack]{xeCJK}
\setCJKmainfont{Noto Serif CJK TC}
\setCJKsansfont{Noto Serif CJK TC}
\setCJKmonofont{Noto Serif CJK TC}
\setCJKfallbackfamilyfont{\CJKrmdefault}{HanaMinB}
\setCJKfallbackfamilyfont{\CJKsfdefault}{HanaMinB}
\setCJKfallbackfamilyfont{\CJKttdefault}{HanaMinB}
""",
    "polyglossia": "",
    "preamble": r"""
% Curly quotes, dashes and the middle dot would take a whole Chinese square in English.
\xeCJKDeclareCharClass{Default}{"B7, "2013, "2014, "2018, "2019, "201C, "201D, "2026}
\protected\def\sphinxhyphenininlineliteral{-\hskip0pt}
\newenvironment{sphinxclasspassage}{\par\bigskip}{}
\newenvironment{sphinxclassclaim}{\par\medskip}{}
\newenvironment{sphinxclassoriginal}{\Large}{\par}
\newenvironment{sphinxclasscommentary}{\small\leftskip=2em}{\par}
\newcommand\DUrolelabel[1]{\textsf{\small#1}}
\newcommand\DUrolebasis[1]{\textsf{\small[#1]}}
\let\DUroleconfidence\DUrolebasis
\expandafter\let\csname DUroletaken-by-edition\endcsname\textbf
""",
}
