citecue-close = Close
citecue-copy = Copy
citecue-start = Start CiteCue
citecue-resume = Resume
citecue-retracted = Retracted
citecue-untitled = Untitled
citecue-altered = (not word for word)

## Moves

citecue-move-background = Background
citecue-move-objective = Objective
citecue-move-method = Method
citecue-move-result = Result
citecue-move-conclusion = Conclusion
citecue-move-other = Other
citecue-move-untagged = Not tagged yet

## Papers and quotes

citecue-authors =
    { $count ->
        [1] { $first }
        [2] { $first } & { $second }
       *[other] { $first } et al.
    }
citecue-nothing-fits = Nothing in your library seems to fit. The nearest:
citecue-still-reading = CiteCue has not finished reading your library, so it is too soon to tell.
citecue-source-body =
    { $page ->
        [none] full text
       *[other] page { $page }
    }
citecue-source-highlight =
    { $page ->
        [none] your highlight
       *[other] your highlight, page { $page }
    }
citecue-source-note = your note
citecue-source-citation =
    { $page ->
        [none] as cited by { $name }
       *[other] as cited by { $name }, page { $page }
    }
citecue-source-abstract =
    { $page ->
        [none] abstract
       *[other] abstract, page { $page }
    }
citecue-source-title = title
citecue-source-gone = That file is no longer in your library.
citecue-verdict-supports = Supports your claim
citecue-verdict-contradicts = Contradicts your claim
citecue-verdict-on-topic = On the topic

## The backend

citecue-status-connecting = Connecting to CiteCue…
citecue-status-starting = Starting CiteCue…
citecue-status-stopped = CiteCue is not running.
citecue-status-failed = CiteCue stopped with a fault.
citecue-status-error = The library could not be indexed: { $message }
citecue-status-bad-home = CiteCue’s home must be a full path, not “{ $home }”. Change it in Settings > CiteCue.
citecue-status-other-library = CiteCue has indexed { $library }, not this Zotero’s library. To change that, run:
citecue-status-paused = Indexing is paused.
citecue-status-paused-at = Indexing is paused at { $share }.
citecue-status-notices =
    { $count ->
        [one] One notice about your library
       *[other] { $count } notices about your library
    }
citecue-status-indexing = Progress of indexing
citecue-status-step = Step { $step } of { $steps }: { $stage }
citecue-status-count = { $done } of { $total }
citecue-status-minutes = about { $minutes } min left
# $id is the stage's id, and $label is the backend's English name for it.
citecue-stage = { $label }
citecue-fault-unreachable = CiteCue did not answer.
citecue-fault-not-indexed = This item is not indexed yet.
citecue-fault-unsupported = This version of Zotero lacks something that this part of CiteCue needs ({ $api }). The rest still works. A newer plugin may mend it.
citecue-fault-unexpected = This part of CiteCue failed: { $message }

## First run

citecue-install-title = First, install the CiteCue program
citecue-install-why = This plugin needs it to read your papers. It runs on your computer, and none of your text is sent anywhere.
citecue-install-tools = Install Python 3.11 or later, and then pipx, which installs Python programs:
citecue-install-terminal =
    Find the CiteCue folder that you downloaded, which has README.md in it. Open { $system ->
        [windows] PowerShell from the Start menu
        [mac] Terminal from Applications > Utilities
       *[other] a terminal
    }, type cd and a space, drag that folder into the window, and press Enter.
citecue-install-run = Paste this there and press Enter. It downloads up to several GB, and takes some minutes.
citecue-install-return = Come back here. CiteCue starts by itself and reads your library.
citecue-install-elsewhere = Installed it in another way? Run “citecue serve” once, and the plugin will find it from then on.

## Menus

citecue-menu =
    .label = CiteCue
citecue-table-menu =
    .label = Start a Review Table…
citecue-search-items-menu =
    .label = Search the Selected Papers…
citecue-search-list-menu =
    .label = Search These Papers…
citecue-similar-menu =
    .label = Find Similar Papers
citecue-alike-title = Similar papers
citecue-alike-heading =
    { $count ->
        [one] Papers like “{ $title }”
       *[other] Other papers like these { $count }
    }
citecue-similar-sampled = These are for a sample of { $count } of them.

## Review tables

citecue-tables-menu =
    .label = Review Tables…
citecue-tables-title = Review tables
citecue-tables-none = You have no review table yet. Right-click a collection or some items, and choose CiteCue > Start a Review Table.
citecue-tables-open = Open in Browser
citecue-tables-opened = The table is opening in your browser.
citecue-tables-save = Save as Note
citecue-tables-reading = Reading the papers: { $done } of { $total }…
citecue-tables-open-note = Open It
citecue-tables-saved = Saved as a new note in My Library.

## Item pane

citecue-section =
    .label = CiteCue
citecue-sidenav =
    .tooltiptext = CiteCue
citecue-abstract = Abstract by move
citecue-no-abstract = This item has no abstract.
citecue-abstract-from-pdf = This abstract was found in the attached file.
citecue-correct = Correct this move
citecue-corrected = You corrected this move
citecue-undo-correction = Undo My Correction
citecue-filing-title = May belong in
citecue-filing-file = File Here
citecue-filing-like = like { $title }
citecue-filing-done = Filed in { $path }.
citecue-cites = Cites { $count } in your library
citecue-cited-by = Cited by { $count } in your library
citecue-similar = Similar papers
citecue-more-papers = { $count } more

## Filter

citecue-filter-menu =
    .label = Filter by Method or Result…
citecue-filter-title = Filter by method or result
citecue-filter-placeholder = Which papers used a randomised trial?
citecue-filter-any = Any
citecue-filter-hint = Type a question or pick a move. CiteCue searches the items in the list above.
citecue-filter-welcome = CiteCue is reading your library, on this computer. You can go on working, and search already: the answers improve as it reads.
citecue-filter-empty = There are no papers here.
citecue-filter-scope =
    { $count ->
        [one] Only the paper that you selected.
       *[other] Only the { $count } papers that you selected.
    }
citecue-filter-whole-list = Search the whole list
# $summary is the backend's English for the three counts.
citecue-filter-summary = { $summary }
citecue-filter-so-far =
    { $count ->
        [0] CiteCue has not finished reading your library. Matches will appear here as it finds them.
        [one] One match so far. CiteCue has not finished reading your library.
       *[other] { $count } matches so far. CiteCue has not finished reading your library.
    }
citecue-filter-others = Nearest others, which do not match ({ $count })
citecue-filter-more = Show More
citecue-filter-ticked = { $count } ticked
citecue-filter-select = Select in List
citecue-filter-save = Save as Collection
citecue-filter-table = Start a Review Table
citecue-filter-saved = Saved { $count } to the new collection “{ $name }”.

## Notes

citecue-note-title = Suggested citations
citecue-note-hint = Write a sentence to see what you could cite for it.
citecue-note-none = There is nothing to suggest here.
citecue-note-nothing-else-fits = Nothing else seems to fit. The nearest:
citecue-note-reading = Reading the papers…
citecue-note-unread = The papers could not be read more closely: { $message }
citecue-note-cite = Cite
citecue-note-cited = Cited
citecue-note-show = Show in Library
citecue-note-refused-behind = Not cited: the list is still catching up.
citecue-note-refused-absent = Not cited: the list has no such number.
citecue-note-refused-changed = Not cited: the list has just changed.
citecue-note-refused-cited = That work is cited here already.
citecue-note-refused-edited = Not cited: that item has changed or gone.
citecue-note-confidence = The chance that you cite this here

## Works that the library lacks

citecue-missing-menu =
    .label = Works That Your Library Lacks…
citecue-missing-title = Works that your library lacks
citecue-missing-for-claim = Not in your library; cited for this by…
citecue-missing-loading = Looking through your papers’ references…
citecue-missing-found =
    { $count ->
        [0] No work is known to be missing.
        [one] Your papers cite one work that your library lacks.
       *[other] Your papers cite { $count } works that your library lacks. The most cited come first.
    }
citecue-missing-no-doi = no DOI
citecue-missing-cited-by = Cited by { $count } of your papers:
citecue-missing-citer-gone = That paper has changed or gone.
citecue-missing-more = { $count } more
citecue-missing-copy = Copy Reference
citecue-missing-copied = Copied.
citecue-missing-add = Add to Zotero
citecue-missing-add-hint = Zotero looks the DOI up online. Nothing else is sent.
citecue-missing-changed = Not added: the list has just changed. Look again.
citecue-missing-adding = Looking the DOI up…
citecue-missing-added = Added to { $library }:
citecue-missing-present = Already in { $library }:
citecue-missing-not-found = Not added: Zotero found nothing for { $doi }. Check your connection, or copy the reference and search for it.
citecue-missing-read-only = Not added: you cannot edit { $library }.

## Reader

citecue-reader-find = Find in My Library
citecue-reader-title = Your papers on this passage
citecue-reader-none = No other paper in your library matches.

## Preferences

citecue-prefs-notes = Notes
citecue-prefs-suggest =
    .label = Suggest citations while I write a note
citecue-prefs-count = Number of suggestions:
citecue-prefs-backend = The CiteCue Program
citecue-prefs-start =
    .label = Start it when it is not running
citecue-prefs-home = Home folder:
citecue-prefs-home-hint = Leave this empty unless you run CiteCue with --home.
