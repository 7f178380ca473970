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
citecue-source-body =
    { $page ->
        [0] full text
       *[other] page { $page }
    }
citecue-source-highlight =
    { $page ->
        [0] your highlight
       *[other] your highlight, page { $page }
    }
citecue-source-note = your note
citecue-source-citation =
    { $page ->
        [0] as cited by { $name }
       *[other] as cited by { $name }, page { $page }
    }
citecue-source-abstract =
    { $page ->
        [0] abstract
       *[other] abstract, page { $page }
    }
citecue-source-title = title
citecue-verdict-supports = Supports your claim
citecue-verdict-contradicts = Contradicts your claim
citecue-verdict-on-topic = On the topic

## The backend

citecue-status-connecting = Connecting to CiteCue…
citecue-status-starting = Starting CiteCue…
citecue-status-missing = The CiteCue program is not installed. Run this in a terminal, in the folder of its source:
citecue-status-stopped = CiteCue is not running.
citecue-status-failed = CiteCue stopped with a fault.
citecue-status-error = The library could not be indexed: { $message }
citecue-status-bad-home = CiteCue’s home must be a full path, not “{ $home }”. Change it in Settings > CiteCue.
citecue-status-other-library = CiteCue has indexed { $library }, not this Zotero’s library. To change that, run:
citecue-status-paused = Indexing is paused.
citecue-status-notices =
    { $count ->
        [one] One notice about your library
       *[other] { $count } notices about your library
    }
citecue-status-indexing =
    { $minutes ->
        [0] { $stage }…
       *[other] { $stage }, about { $minutes } min left
    }
# $id is the stage's id, and $label is the backend's English name for it.
citecue-stage = { $label }
citecue-fault-unreachable = CiteCue did not answer.
citecue-fault-not-indexed = This item is not indexed yet.
citecue-fault-unsupported = This version of Zotero lacks something that this part of CiteCue needs ({ $api }). The rest still works. A newer plugin may mend it.
citecue-fault-unexpected = This part of CiteCue failed: { $message }

## Item pane

citecue-section =
    .label = CiteCue
citecue-sidenav =
    .tooltiptext = CiteCue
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

## Filter

citecue-filter-menu =
    .label = Filter by Method or Result…
citecue-filter-title = Filter by method or result
citecue-filter-placeholder = Which papers used a randomised trial?
citecue-filter-any = Any
citecue-filter-hint = Type a question or pick a move. CiteCue searches the items in the list above.
citecue-filter-found =
    { $count ->
        [0] No close match
        [one] One close match
       *[other] { $count } close matches
    } in the list of { $searched }
citecue-filter-too-many = Only the first { $count } close matches in the list of { $searched }. Narrow the list or the question for the rest.
citecue-filter-distant = Less close
citecue-filter-more = Show More
citecue-filter-ticked = { $count } ticked
citecue-filter-select = Select in List
citecue-filter-save = Save as Collection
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
