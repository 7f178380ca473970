// Generated from docs/openapi.yaml by `npm run build`. Do not edit it.

export const MOVES = [
  "background",
  "objective",
  "method",
  "result",
  "conclusion",
  "other"
] as const;

export const STAGES = [
  "waiting",
  "paused",
  "library",
  "records",
  "manuscripts",
  "download",
  "export",
  "embedding",
  "files",
  "references",
  "tagging",
  "body_moves",
  "citing",
  "graph",
  "filing",
  "judge",
  "passages",
  "coresc"
] as const;

export const FORMATS = [
  {
    "name": "plain",
    "title": "Plain text",
    "suffixes": [
      ".txt"
    ]
  },
  {
    "name": "markdown",
    "title": "Markdown",
    "suffixes": [
      ".md",
      ".markdown",
      ".qmd",
      ".rmd"
    ]
  },
  {
    "name": "latex",
    "title": "LaTeX",
    "suffixes": [
      ".tex",
      ".ltx",
      ".rnw",
      ".snw",
      ".rtex"
    ]
  },
  {
    "name": "typst",
    "title": "Typst",
    "suffixes": [
      ".typ"
    ]
  },
  {
    "name": "org",
    "title": "Org",
    "suffixes": [
      ".org"
    ]
  },
  {
    "name": "rst",
    "title": "reStructuredText",
    "suffixes": [
      ".rst",
      ".rest"
    ]
  }
] as const;

export const EDITOR_LANGUAGES = [
  "markdown",
  "pandoc",
  "quarto",
  "rmd",
  "latex",
  "tex",
  "plaintex",
  "rsweave",
  "sweave",
  "rnoweb",
  "typst",
  "org",
  "restructuredtext",
  "rst"
] as const;

export const EDITOR_FILES = "**/*.{md,Md,markdown,Markdown,qmd,Qmd,rmd,Rmd,tex,Tex,ltx,Ltx,rnw,Rnw,snw,Snw,rtex,Rtex,typ,Typ,org,Org,rst,Rst,rest,Rest}" as const;
