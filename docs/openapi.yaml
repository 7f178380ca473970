# Generated from backend/citecue/api by `python -m citecue.api.openapi docs/openapi.yaml`. Do not edit.
openapi: 3.1.0
info:
  title: CiteCue
  version: '1'
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: The local server's API. [reference.md](reference.md) says how to connect, lists the limits, and explains
    search. In a request, an unknown field is an error, and a null one counts as left out. Later releases may add fields
    to replies, and codes to errors, so ignore those that you do not know. What is marked `x-internal` is the web page's
    own. It is no part of the API, and may change.
servers:
- url: http://127.0.0.1:{port}
  variables:
    port: {default: '23129', description: From server.json}
security:
- token: []
paths:
  /hello:
    get:
      operationId: hello
      summary: Proves that this port belongs to the server that wrote server.json.
      security: []
      parameters:
      - name: challenge
        in: query
        required: false
        description: A random string.
        schema: {type: string}
      - name: page
        in: query
        required: false
        description: With any value, this asks for `page_proof` too.
        x-internal: true
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Proof'}
        default: {$ref: '#/components/responses/Error'}
  /v1/status:
    get:
      operationId: status
      summary: Tells what is indexed, and what is under way.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Status'}
        default: {$ref: '#/components/responses/Error'}
  /v1/sync:
    post:
      operationId: sync
      summary: Reads the library again. The state is `indexing` until the new scan is loaded.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Status'}
        default: {$ref: '#/components/responses/Error'}
  /v1/pause:
    post:
      operationId: pause
      summary: Stops or resumes indexing, whose work is kept. A restart of the server also resumes it.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PauseRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Status'}
        default: {$ref: '#/components/responses/Error'}
  /v1/invitations:
    post:
      operationId: invitations
      summary: Returns a link to the web page that works once.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/InvitationRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Invitation'}
        default: {$ref: '#/components/responses/Error'}
  /v1/suggest:
    post:
      operationId: suggest
      summary: Suggests what to cite at the cursor. Works that are already in the citation there are left out.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SuggestRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Suggestions'}
        default: {$ref: '#/components/responses/Error'}
  /v1/complete:
    post:
      operationId: complete
      summary: Suggests among the works that match what was typed. The confidence is that before narrowing.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CompleteRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Suggestions'}
        default: {$ref: '#/components/responses/Error'}
  /v1/check:
    post:
      operationId: check
      summary: Audits the citations of a manuscript.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CheckRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Findings'}
        default: {$ref: '#/components/responses/Error'}
  /v1/dismiss:
    post:
      operationId: dismiss
      summary: Dismisses findings of `check`, or restores them. The choice is kept.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DismissRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
        default: {$ref: '#/components/responses/Error'}
  /v1/fill:
    post:
      operationId: fill
      summary: Suggests works for each `[?]` mark. It writes nothing.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FillRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Marks'}
        default: {$ref: '#/components/responses/Error'}
  /v1/cite:
    post:
      operationId: cite
      summary: Returns the edit that cites works at the cursor, and for a word processor the live citation. It writes
        nothing.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CiteRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Citation'}
        default: {$ref: '#/components/responses/Error'}
  /v1/field:
    post:
      operationId: field
      summary: Returns a live Zotero citation, for a word processor.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FieldRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Field'}
        default: {$ref: '#/components/responses/Error'}
  /v1/copy:
    post:
      operationId: copy
      summary: Returns a copy of a .docx or .odt, with live citations in place of marks.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CopyRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Copy'}
        default: {$ref: '#/components/responses/Error'}
  /v1/identify:
    post:
      operationId: identify
      summary: Tells which works a bibliography's entries are, or a draft's keys mean.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/IdentifyRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Identities'}
        default: {$ref: '#/components/responses/Error'}
  /v1/search:
    post:
      operationId: search
      summary: Finds sentences of abstracts and full texts, grouped by paper.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SearchRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SearchResults'}
        default: {$ref: '#/components/responses/Error'}
  /v1/table:
    post:
      operationId: table
      summary: Returns the evidence table of a search.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TableRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Table'}
        default: {$ref: '#/components/responses/Error'}
  /v1/similar:
    post:
      operationId: similar
      summary: Finds works that are like an item, or that bear on a passage as a whole.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SimilarRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SimilarWorks'}
        default: {$ref: '#/components/responses/Error'}
  /v1/missing:
    post:
      operationId: missing
      summary: Lists the works that the library's papers cite most, and that the library lacks.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MissingRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MissingWorks'}
        default: {$ref: '#/components/responses/Error'}
  /v1/items:
    get:
      operationId: items
      summary: Lists the library's items, by citekey.
      parameters:
      - name: limit
        in: query
        required: false
        schema: {type: integer, minimum: 0, maximum: 1000000, default: 100}
      - name: offset
        in: query
        required: false
        schema: {type: integer, minimum: 0, maximum: 1000000, default: 0}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Items'}
        default: {$ref: '#/components/responses/Error'}
  /v1/items/{reference}:
    get:
      operationId: item
      summary: Returns one item, with its abstract and its place in the citation graph.
      parameters:
      - name: reference
        in: path
        required: true
        description: An id, a citekey, a DOI, a title, or authors and a year. If several works fit, `not_found` lists
          them.
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WholeItem'}
        default: {$ref: '#/components/responses/Error'}
  /v1/collections:
    get:
      operationId: collections
      summary: Lists the collections and libraries.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Collections'}
        default: {$ref: '#/components/responses/Error'}
  /v1/abstracts:
    post:
      operationId: abstracts
      summary: Returns the sentences of many abstracts.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AbstractsRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Abstracts'}
        default: {$ref: '#/components/responses/Error'}
  /v1/file:
    post:
      operationId: file
      summary: Proposes collections for unfiled items. It files nothing.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FileRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Proposals'}
        default: {$ref: '#/components/responses/Error'}
  /v1/moves:
    post:
      operationId: moves
      summary: Tags any text by move.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MovesRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Moves'}
        default: {$ref: '#/components/responses/Error'}
  /v1/corrections:
    post:
      operationId: corrections
      summary: Corrects a sentence's move, and returns the item as it now reads.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CorrectionRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CorrectedItem'}
        default: {$ref: '#/components/responses/Error'}
  /v1/guesses:
    post:
      operationId: guesses
      summary: Lists the records that were guessed from PDFs, and are not confirmed.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GuessesRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Guesses'}
        default: {$ref: '#/components/responses/Error'}
  /v1/record:
    post:
      operationId: record
      summary: Corrects or confirms a PDF's record, and returns the item as it now reads. The choice is kept.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RecordRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WholeItem'}
        default: {$ref: '#/components/responses/Error'}
  /v1/duplicates:
    post:
      operationId: duplicates
      summary: Lists the records that are merged into one work, and the look-alikes that are kept apart.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DuplicatesRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Duplicates'}
        default: {$ref: '#/components/responses/Error'}
  /v1/split:
    post:
      operationId: split
      summary: Takes each record out of its work. The choice is kept.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SplitRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Duplicates'}
        default: {$ref: '#/components/responses/Error'}
  /v1/join:
    post:
      operationId: join
      summary: Makes the records one work. The choice is kept.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/JoinRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Duplicates'}
        default: {$ref: '#/components/responses/Error'}
  /v1/reviews:
    get:
      operationId: reviews
      summary: Lists the saved review tables.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Reviews'}
        default: {$ref: '#/components/responses/Error'}
  /v1/create-review:
    post:
      operationId: createReview
      summary: Saves a new review table of a search, a collection or chosen papers.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateReviewRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        default: {$ref: '#/components/responses/Error'}
  /v1/review:
    post:
      operationId: review
      summary: Returns a review table with its rows, as the library now is.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ReviewRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WholeReview'}
        default: {$ref: '#/components/responses/Error'}
  /v1/change-review:
    post:
      operationId: changeReview
      summary: Renames a review table, adds columns, or includes and excludes papers.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ChangeReviewRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        default: {$ref: '#/components/responses/Error'}
  /v1/change-column:
    post:
      operationId: changeColumn
      summary: Renames, moves or removes a column of a review table.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ChangeColumnRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
        default: {$ref: '#/components/responses/Error'}
  /v1/cell-sentences:
    post:
      operationId: cellSentences
      summary: Lists sentences of a paper that the user could pick for a cell.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CellSentencesRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CellSentences'}
        default: {$ref: '#/components/responses/Error'}
  /v1/change-cell:
    post:
      operationId: changeCell
      summary: Picks a cell's sentence, gives it the user's own words, or makes it automatic again. The choice is kept.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ChangeCellRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ReviewCell'}
        default: {$ref: '#/components/responses/Error'}
  /v1/export-review:
    post:
      operationId: exportReview
      summary: Returns a review table as .xlsx, CSV, Markdown or the HTML of a Zotero note. It writes nothing.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ExportReviewRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ExportedReview'}
        default: {$ref: '#/components/responses/Error'}
  /v1/delete-review:
    post:
      operationId: deleteReview
      summary: Deletes a review table, with the user's own cells.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DeleteReviewRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
        default: {$ref: '#/components/responses/Error'}
  /session:
    post:
      operationId: session
      summary: Trades an invitation's code for the token.
      x-internal: true
      security: []
      parameters:
      - name: CiteCue-Invitation
        in: header
        required: true
        description: The code in an invitation's link.
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Session'}
        default: {$ref: '#/components/responses/Error'}
  /v1/page-secret:
    get:
      operationId: pageSecret
      summary: Returns the home's secret, which the page holds in memory only.
      x-internal: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PageSecret'}
        default: {$ref: '#/components/responses/Error'}
  /v1/pdf-link:
    post:
      operationId: pdfLink
      summary: 'Trades a quote''s file: link, which a web page may not follow, for one on this server.'
      x-internal: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PdfLinkRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PdfLink'}
        default: {$ref: '#/components/responses/Error'}
  /v1/drafts:
    get:
      operationId: drafts
      summary: Lists the writing pad's drafts, with the one saved last first.
      x-internal: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Drafts'}
        default: {$ref: '#/components/responses/Error'}
  /v1/drafts/{id}:
    get:
      operationId: draft
      summary: Returns one draft, with its text.
      x-internal: true
      parameters:
      - name: id
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WholeDraft'}
        default: {$ref: '#/components/responses/Error'}
  /v1/save-draft:
    post:
      operationId: saveDraft
      summary: Saves a draft. If another tab has changed it, both texts are kept, and the reply has a new id.
      x-internal: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SaveDraftRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Draft'}
        default: {$ref: '#/components/responses/Error'}
  /v1/import-draft:
    post:
      operationId: importDraft
      summary: Makes a new draft of a text file.
      x-internal: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ImportDraftRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WholeDraft'}
        default: {$ref: '#/components/responses/Error'}
  /v1/delete-draft:
    post:
      operationId: deleteDraft
      summary: Deletes a draft, unless it has changed since that revision.
      x-internal: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DeleteDraftRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Done'}
        default: {$ref: '#/components/responses/Error'}
  /v1/check-files:
    post:
      operationId: checkFiles
      summary: Checks a manuscript as the command does, and words the outcome.
      x-internal: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CheckFilesRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CheckReport'}
        default: {$ref: '#/components/responses/Error'}
  /v1/settings:
    get:
      operationId: settings
      summary: Returns the settings, and what there is to choose from.
      x-internal: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Settings'}
        default: {$ref: '#/components/responses/Error'}
  /v1/change-setting:
    post:
      operationId: changeSetting
      summary: Tests a setting's new value, and starts the sync that stores it.
      x-internal: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ChangeSettingRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SettingChange'}
        default: {$ref: '#/components/responses/Error'}
  /v1/folder:
    post:
      operationId: folder
      summary: Lists a folder of this computer, since a browser tells a page no paths.
      x-internal: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FolderRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Folder'}
        default: {$ref: '#/components/responses/Error'}
  /v1/problems:
    get:
      operationId: problems
      summary: Lists what indexing could not read, or skipped or repaired, with what to do.
      x-internal: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Problems'}
        default: {$ref: '#/components/responses/Error'}
  /v1/map:
    post:
      operationId: map
      summary: Lays out a search's matches, or all that pass its filter, in named clusters.
      x-internal: true
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MapRequest'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PaperMap'}
        default: {$ref: '#/components/responses/Error'}
  /:
    get:
      operationId: page
      x-internal: true
      security: []
      responses:
        '200':
          description: The web page
          content:
            text/html: {}
        default: {$ref: '#/components/responses/Error'}
  /static/{name}:
    get:
      operationId: pageFile
      x-internal: true
      security: []
      parameters:
      - name: name
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: A file of the page
          content:
            text/javascript: {}
            text/css: {}
            image/svg+xml: {}
        default: {$ref: '#/components/responses/Error'}
  /pdf/{code}/{name}:
    get:
      operationId: pdf
      x-internal: true
      security: []
      parameters:
      - name: code
        in: path
        required: true
        schema: {type: string}
      - name: name
        in: path
        required: true
        schema: {type: string}
      responses:
        '200':
          description: A PDF of the library, for the page
          content:
            application/pdf: {}
        default: {$ref: '#/components/responses/Error'}
  /citecue-zotero.xpi:
    get:
      operationId: zoteroPlugin
      x-internal: true
      security: []
      responses:
        '200':
          description: The Zotero plugin
          content:
            application/octet-stream: {}
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: From server.json}
  responses:
    Error:
      description: A refusal or a fault
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Failure'}
  schemas:
    Abstracts:
      type: object
      required: [abstracts, coresc_labels]
      properties:
        abstracts:
          type: object
          additionalProperties:
            type: array
            items: {$ref: '#/components/schemas/Sentence'}
          description: They are listed by id. Unknown ids are left out.
        coresc_labels: {$ref: '#/components/schemas/CoreScLabels'}
    AbstractsRequest:
      type: object
      additionalProperties: false
      properties:
        items: {$ref: '#/components/schemas/Ids'}
    Attachment:
      type: object
      required: [path, content_type, key]
      properties:
        path: {type: string}
        content_type: {type: string}
        key: {type: string}
    BibliographyEntry:
      type: object
      additionalProperties: false
      properties:
        citekey: {$ref: '#/components/schemas/Name'}
        title: {$ref: '#/components/schemas/Name'}
        author: {$ref: '#/components/schemas/Name', description: The first author's surname.}
        given: {$ref: '#/components/schemas/Name', description: The first author's given names.}
        year:
          anyOf:
          - {$ref: '#/components/schemas/Year'}
          - {type: 'null'}
        doi: {$ref: '#/components/schemas/Name'}
        type: {$ref: '#/components/schemas/Name', description: A CSL type.}
        container: {$ref: '#/components/schemas/Name', description: The journal or book that it is in.}
        volume: {$ref: '#/components/schemas/Name'}
        issue: {$ref: '#/components/schemas/Name'}
        pages: {$ref: '#/components/schemas/Name'}
        edition: {$ref: '#/components/schemas/Name'}
    Candidate:
      description: A work that could be cited.
      allOf:
      - {$ref: '#/components/schemas/Item'}
      required: [confidence, evidence]
      properties:
        confidence:
          anyOf:
          - {minimum: 0, maximum: 1, type: number}
          - {type: 'null'}
          description: The chance that the writer cites this work here. It is null for keyword answers and nearest keys,
            and for an encoder with no trained weights.
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Quote'}
          description: Quotes from the abstract, a passage and a text that cites it, best first. Failing all, it is the
            title.
        verdict: {$ref: '#/components/schemas/Verdict', description: What the first quote does for the claim. A work that
            is offered for its key has none.}
        duplicates:
          type: array
          items: {type: string}
          description: The ids of the other records of this work.
    CellSentences:
      type: object
      required: [sentences]
      properties:
        sentences:
          type: array
          items: {$ref: '#/components/schemas/Quote'}
          description: The best comes first.
    CellSentencesRequest:
      allOf:
      - {$ref: '#/components/schemas/_CellRequest'}
      unevaluatedProperties: false
      properties:
        query: {type: string, maxLength: 300, description: 'Words to find in the paper. Without them, the sentences are
            those that best answer the column''s question.'}
        limit: {type: integer, minimum: 1, maximum: 100, default: 8}
    ChangeCellRequest:
      allOf:
      - {$ref: '#/components/schemas/_CellRequest'}
      unevaluatedProperties: false
      required: [to]
      properties:
        to:
          enum: [automatic, not_found, sentence, words]
        text: {$ref: '#/components/schemas/Name', description: 'For `sentence`, the whole text of one of the paper''s
            sentences. For `words`, the user''s own.'}
        revision:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
          description: The cell's revision as the user saw it. If the cell has another by now, the change is refused.
    ChangeColumnRequest:
      type: object
      additionalProperties: false
      required: [review, column]
      properties:
        review: {$ref: '#/components/schemas/Name'}
        column: {$ref: '#/components/schemas/Name', description: 'The column''s id, or its question.'}
        question:
          anyOf:
          - {type: string, maxLength: 300}
          - {type: 'null'}
          description: It takes the place of the question. The user's own cells stay.
        position:
          anyOf:
          - {type: integer, minimum: 0, maximum: 30}
          - {type: 'null'}
          description: Its new place among the questions, from 0.
        remove: {type: boolean, default: false}
    ChangeReviewRequest:
      description: What is left out stays as it is.
      type: object
      additionalProperties: false
      required: [review]
      properties:
        review: {$ref: '#/components/schemas/Name'}
        name:
          anyOf:
          - {type: string, maxLength: 300}
          - {type: 'null'}
        questions:
          type: array
          items: {type: string, maxLength: 300}
          maxItems: 30
          description: Each becomes a column. One that was removed comes back with the user's cells.
        include:
          type: array
          items: {$ref: '#/components/schemas/Name'}
          maxItems: 2000
          description: Ids or citekeys of papers to add, or to take back in.
        exclude:
          type: array
          items: {$ref: '#/components/schemas/Name'}
          maxItems: 2000
    ChangeSettingRequest:
      description: Send one setting, with a value that its option of `citecue index` takes. A path must be absolute.
      type: object
      additionalProperties: false
      properties:
        library:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        manuscripts:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        leave_out:
          anyOf:
          - {$ref: '#/components/schemas/Names'}
          - {type: 'null'}
        encoder:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        filing:
          anyOf:
          - {$ref: '#/components/schemas/FilingMethod'}
          - {type: 'null'}
        judge:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        coresc:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        confirmed: {type: boolean, description: 'Says that the user has seen the warning. Without it, a change that has
            one is not made.', default: false}
    CheckFilesRequest:
      anyOf:
      - required: [files]
      - required: [path]
      - required: [text]
      description: Send `files`, `path` or `text`.
      type: object
      additionalProperties: false
      properties:
        files:
          anyOf:
          - type: array
            items: {$ref: '#/components/schemas/UploadedFile'}
            maxItems: 5000
          - {type: 'null'}
          description: A manuscript with the other files of its project, or a project's .zip.
        path:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
          description: A manuscript, or a project's folder or .zip, on this computer.
        text:
          anyOf:
          - {$ref: '#/components/schemas/Text'}
          - {type: 'null'}
        format:
          anyOf:
          - {$ref: '#/components/schemas/Format'}
          - {type: 'null'}
          description: The format of `text`.
        main:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
          description: One of an earlier reply's `documents`, to check in place of the likeliest.
        thorough: {type: boolean, default: false}
        comments: {type: boolean, description: 'Asks for a copy of a .docx or .odt, with the findings as comments.', default: false}
        seconds: {type: integer, minimum: 1, maximum: 240, description: When to answer with what is done., default: 240}
    CheckReport:
      allOf:
      - {$ref: '#/components/schemas/Round'}
      required: [findings, summary, documents, takes_comments]
      properties:
        findings:
          type: array
          items: {$ref: '#/components/schemas/ReportedFinding'}
          description: They include the dismissed ones. There are none until the check is complete.
        summary:
          type: array
          items: {type: string}
        documents:
          type: array
          items: {type: string}
          description: The one that was checked, and then the others that were given and are no part of it.
        takes_comments: {type: boolean}
        commented: {type: string, contentEncoding: base64}
    CheckRequest:
      allOf:
      - {$ref: '#/components/schemas/Manuscript'}
      unevaluatedProperties: false
      properties:
        limit: {type: integer, minimum: 1, maximum: 50, description: The most suggestions for each finding., default: 3}
        thorough: {type: boolean, description: Lowers the bar for `needs-citation`., default: false}
        missing_entries: {type: boolean, description: 'Reports each key that the library knows and the document''s bibliography
            lacks, as a `missing-entry`.', default: false}
        show_dismissed: {type: boolean, description: Lists the dismissed findings too., default: false}
    Citation:
      type: object
      required: [keys, edit, joins, field]
      properties:
        keys:
          type: array
          items: {type: string}
          description: The key of each item, as the document's bibliography has it or would get it. No entry is added.
        edit:
          anyOf:
          - {$ref: '#/components/schemas/CursorEdit'}
          - {type: 'null'}
          description: It is null if the citation at the cursor has all the items already, and if a live citation is joined.
        joins:
          type: [integer, 'null']
          description: The index in `fields` of the live citation beside the cursor, which `field` replaces.
        field:
          anyOf:
          - {$ref: '#/components/schemas/Field'}
          - {type: 'null'}
          description: The live citation, for a word processor's draft. It is null if there is nothing to add.
    CiteRequest:
      allOf:
      - {$ref: '#/components/schemas/Cursor'}
      unevaluatedProperties: false
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Name'}
          maxItems: 1000
          description: The ids or citekeys of the works to cite. With none, the reply has only `joins`.
        shown: {$ref: '#/components/schemas/Shown'}
        preferences: {$ref: '#/components/schemas/Text', description: 'A word processor''s ZOTERO_PREF properties, joined.'}
        join: {type: boolean, description: 'Whether to add to a live citation that is beside the cursor, or else to make
            a new one.', default: true}
    CitedWork:
      anyOf:
      - required: [id]
      - required: [citekey]
      - required: [uri]
      description: A work that the draft cites, named in any of three ways.
      type: object
      additionalProperties: false
      properties:
        id:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        citekey:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        uri:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        sentence: {$ref: '#/components/schemas/Text', description: The sentence that cites it.}
    Citer:
      description: The work at the other end of a citation.
      allOf:
      - {$ref: '#/components/schemas/Item'}
      required: [sentences]
      properties:
        sentences:
          type: array
          items: {$ref: '#/components/schemas/Quote'}
          description: The sentences that cite.
    CitingManuscript:
      type: object
      required: [path, sentences]
      properties:
        path: {type: string}
        sentences:
          type: array
          items: {$ref: '#/components/schemas/Quote'}
    Codes:
      description: The Zotero codes of a document's live citations, in any of their spellings, in order.
      type: array
      items: {$ref: '#/components/schemas/Text'}
      maxItems: 50000
    Collection:
      type: object
      required: [library, key, name, parent, path]
      properties:
        library: {type: string}
        key: {type: string}
        name: {type: string}
        parent: {type: string, description: 'The key of the collection that holds it, or empty.'}
        path: {type: string}
    Collections:
      type: object
      required: [collections, libraries]
      properties:
        collections:
          type: array
          items: {$ref: '#/components/schemas/Collection'}
        libraries:
          type: object
          additionalProperties: {type: string}
          description: Their names, by id.
    CompleteRequest:
      allOf:
      - {$ref: '#/components/schemas/Cursor'}
      unevaluatedProperties: false
      properties:
        limit: {type: integer, minimum: 1, maximum: 1000, default: 10}
        filter: {$ref: '#/components/schemas/Filter'}
        cited:
          type: array
          items: {$ref: '#/components/schemas/CitedWork'}
          maxItems: 50000
          description: Works that the text does not spell out. Unknown ones are ignored.
        project: {type: boolean, description: 'Counts what the project''s other files cite too, and gives each suggestion
            its `cite_as`.', default: false}
        second_look: {type: boolean, description: 'Has the entailment model read the best works, which takes a second
            or more. Ask once the writer pauses.', default: false}
        typed: {$ref: '#/components/schemas/Name', description: 'Each of its words must start a word of the work''s authors,
            title, year or key.'}
    Content: {description: A .docx or .odt., type: string, contentEncoding: base64}
    Copy:
      type: object
      required: [content, notices]
      properties:
        content: {$ref: '#/components/schemas/Content'}
        notices: {$ref: '#/components/schemas/Notices'}
        left:
          type: array
          items: {$ref: '#/components/schemas/LeftMark'}
          description: With `partial`, the marks that were not filled.
    CopyRequest:
      type: object
      additionalProperties: false
      required: [content]
      properties:
        content: {$ref: '#/components/schemas/Content'}
        name: {$ref: '#/components/schemas/Name', description: 'The file''s name, for messages.'}
        shown: {$ref: '#/components/schemas/Shown'}
        citations:
          type: array
          items: {$ref: '#/components/schemas/FilledMark'}
          maxItems: 50000
        partial: {type: boolean, description: 'Leaves a mark whose work is gone or has changed, and lists it in `left`.
            Otherwise the request is refused.', default: false}
    CoreSc:
      enum: [Background, Motivation, Goal, Object, Hypothesis, Method, Experiment, Model, Observation, Result, Conclusion]
    CoreScLabels:
      description: 'The labels that this index has: all eleven, or none while the setting is off or has yet to take effect.'
      type: array
      items: {$ref: '#/components/schemas/CoreSc'}
    CorrectedItem:
      allOf:
      - {$ref: '#/components/schemas/WholeItem'}
      required: [sentence]
      properties:
        sentence: {$ref: '#/components/schemas/Sentence', description: 'The sentence that was named, with the move that
            it now has.'}
    CorrectionRequest:
      type: object
      additionalProperties: false
      required: [item, sentence]
      properties:
        item: {$ref: '#/components/schemas/Name', description: An id or a citekey.}
        sentence: {$ref: '#/components/schemas/Text', description: 'The `text` of a sentence or a quote from the paper''s
            abstract or body, or words that only that one has.'}
        move:
          anyOf:
          - {$ref: '#/components/schemas/Move'}
          - {type: 'null'}
          description: Null takes the correction back.
    CreateReviewRequest:
      type: object
      additionalProperties: false
      properties:
        name: {type: string, maxLength: 300, description: 'By default, the table is named after its search or collection.'}
        search:
          anyOf:
          - {$ref: '#/components/schemas/ReviewSearch'}
          - {type: 'null'}
          description: For a collection, send a filter alone. An empty object is the whole library.
        items:
          type: array
          items: {$ref: '#/components/schemas/Name'}
          maxItems: 2000
          description: Ids or citekeys of papers that are chosen one by one.
        questions:
          type: array
          items: {type: string, maxLength: 300}
          maxItems: 30
          description: Each becomes a column.
    Cursor:
      anyOf:
      - required: [before]
      - required: [after]
      description: A draft on each side of the cursor. Its `document` need not exist, or be readable.
      allOf:
      - {$ref: '#/components/schemas/InProject'}
      properties:
        before:
          anyOf:
          - {$ref: '#/components/schemas/Text'}
          - {type: 'null'}
          description: The draft before the cursor.
        after:
          anyOf:
          - {$ref: '#/components/schemas/Text'}
          - {type: 'null'}
          description: The draft after the cursor.
        fields:
          anyOf:
          - {$ref: '#/components/schemas/Codes'}
          - {type: 'null'}
          description: There is one for each U+FFFC in the draft. Even an empty list says that the draft is a word processor's.
    CursorEdit:
      description: A change to the draft, given as strings so that each client can measure them in its own unit. `insert`
        replaces the text from cursor - length(delete_before) + length(skip) to cursor + length(skip) + length(delete_after).
        The cursor then belongs right after it.
      type: object
      required: [delete_before, skip, delete_after, insert]
      properties:
        delete_before: {type: string, description: The text before the cursor to remove. It is empty if there is any `skip`.}
        skip: {type: string, description: 'The text after the cursor to keep and pass over, such as the rest of a word.'}
        delete_after: {type: string, description: The text after `skip` to remove.}
        insert: {type: string, description: 'In a word processor''s draft, U+FFFC stands here for the new field.'}
    DeleteDraftRequest:
      type: object
      additionalProperties: false
      required: [id, revision]
      properties:
        id: {$ref: '#/components/schemas/DraftId'}
        revision: {$ref: '#/components/schemas/Name'}
    DeleteReviewRequest:
      type: object
      additionalProperties: false
      required: [review]
      properties:
        review: {$ref: '#/components/schemas/Name'}
    Devices:
      description: Where each job last ran. It is null for a job that has not run for this index.
      type: object
      required: [encoding, graph_training, filing_training, search]
      properties:
        encoding:
          anyOf:
          - enum: [cpu, gpu]
          - {type: 'null'}
        graph_training:
          anyOf:
          - enum: [cpu, gpu]
          - {type: 'null'}
        filing_training:
          anyOf:
          - enum: [cpu, gpu]
          - {type: 'null'}
        search:
          enum: [cpu, gpu]
    DismissRequest:
      type: object
      additionalProperties: false
      required: [findings]
      properties:
        findings:
          type: array
          items: {type: string, pattern: '^[0-9a-f]{8}$(?!\n)'}
          maxItems: 50000
          minItems: 1
          description: The ids that `check` gave. The server keeps no draft, so it cannot tell whether a finding has one
            of them.
        restore: {type: boolean, description: Takes their dismissal back., default: false}
    Done: {description: The reply of a route that has nothing to tell., type: object}
    Draft:
      description: A draft of the page's writing pad.
      type: object
      required: [id, name, format, title, characters, revision, saved]
      properties:
        id: {type: string}
        name: {type: string, description: 'The name of the file that it was opened from, or empty.'}
        format: {$ref: '#/components/schemas/Format'}
        title: {type: string, description: Its first words.}
        characters: {type: integer}
        revision: {type: string, description: It changes with the text.}
        saved: {type: number, description: The time in seconds since 1970.}
    DraftId: {type: string, maxLength: 64, pattern: '^[A-Za-z0-9-]+$(?!\n)'}
    Drafts:
      type: object
      required: [drafts]
      properties:
        drafts:
          type: array
          items: {$ref: '#/components/schemas/Draft'}
    Duplicates:
      type: object
      required: [merged, apart, total_merged, total_apart]
      properties:
        merged:
          type: array
          items: {$ref: '#/components/schemas/Group'}
          description: Each group is the records of one work.
        apart:
          type: array
          items: {$ref: '#/components/schemas/Group'}
          description: Each group is look-alikes that are taken for different works.
        total_merged: {type: integer, description: The number of groups before the limit.}
        total_apart: {type: integer}
    DuplicatesRequest:
      type: object
      additionalProperties: false
      properties:
        limit: {type: integer, minimum: 1, maximum: 1000000, description: The most groups in each list., default: 100}
    Edit:
      description: What to write, and where.
      allOf:
      - {$ref: '#/components/schemas/Range'}
      required: [text]
      properties:
        text: {type: string}
    Error:
      type: object
      required: [code, message]
      properties:
        code: {$ref: '#/components/schemas/ErrorCode'}
        message: {type: string, description: 'The cause and the fix, to show to the user.'}
    ErrorCode:
      type: string
      oneOf:
      - enum: [bad_request, bad_filter]
        description: '400'
      - enum: [unauthorized]
        description: '401'
      - enum: [forbidden]
        description: '403: the wrong Host'
      - enum: [not_found]
        description: '404'
      - enum: [method_not_allowed]
        description: '405'
      - enum: [request_entity_too_large]
        description: '413'
      - enum: [internal]
        description: '500'
      - enum: [model_unavailable, home_unusable, index_damaged]
        description: '503'
      - enum: [library_unreadable, indexer_failed]
        description: In the status
      - enum: [server_unavailable]
        description: From a command with --json
    ExportReviewRequest:
      description: It first reads any papers that are pending. To show progress, ask `review` until none is.
      type: object
      additionalProperties: false
      required: [review, format]
      properties:
        review: {$ref: '#/components/schemas/Name'}
        format:
          enum: [csv, markdown, note, xlsx]
          description: '`note` is HTML for a Zotero note.'
        rows:
          anyOf:
          - type: array
            items: {$ref: '#/components/schemas/Name'}
            maxItems: 100000
          - {type: 'null'}
          description: The ids of the rows that the user sees, in their order. By default, they are the table's rows as
            of now.
    ExportedReview:
      type: object
      required: [name, media_type, rows, notices]
      properties:
        name: {type: string, description: 'A name for the file, which every system allows.'}
        media_type: {type: string}
        text: {type: string, description: It is there for every format but .xlsx.}
        content: {type: string, contentEncoding: base64, description: 'The .xlsx file, in base64.'}
        rows: {type: integer}
        notices: {$ref: '#/components/schemas/Notices'}
    Failure:
      description: A refusal or a fault.
      type: object
      required: [error]
      properties:
        error: {$ref: '#/components/schemas/Error'}
    Field:
      type: object
      required: [code, text, note, bookmark, notices]
      properties:
        code: {type: string, description: 'A code of the form ITEM CSL_CITATION {...}'}
        text: {type: string, description: A stand-in until Zotero's Refresh.}
        note:
          anyOf:
          - enum: [endnote, footnote]
          - {type: 'null'}
          description: Where the document's style puts citations. In the reply of `cite`, it is the kind of note to make,
            if any.
        bookmark: {type: boolean, description: Whether the document keeps citations in bookmarks.}
        notices: {$ref: '#/components/schemas/Notices'}
    FieldRequest:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {$ref: '#/components/schemas/References'}
        add_to:
          anyOf:
          - {$ref: '#/components/schemas/Text'}
          - {type: 'null'}
          description: The code of a citation to add them to.
        fields: {$ref: '#/components/schemas/Codes'}
        preferences: {$ref: '#/components/schemas/Text', description: 'The document''s ZOTERO_PREF properties, joined.'}
        shown: {$ref: '#/components/schemas/Shown'}
    FileRequest:
      type: object
      additionalProperties: false
      properties:
        item:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
          description: An id or a citekey, to ask about one item.
        limit: {type: integer, minimum: 1, maximum: 1000000, default: 50}
        filter: {$ref: '#/components/schemas/Filter'}
    FilingMethod:
      description: Names the ways of proposing collections for unfiled items.
      enum: [gcn, kernel, logistic, neighbours]
    FillRequest:
      allOf:
      - {$ref: '#/components/schemas/Manuscript'}
      unevaluatedProperties: false
      properties:
        limit: {type: integer, minimum: 1, maximum: 50, description: The most suggestions for each mark., default: 5}
        min_confidence: {type: number, minimum: 0, maximum: 1, description: The least confidence of a `confident` mark.,
          default: 0.85}
    FilledMark:
      type: object
      additionalProperties: false
      required: [start, items]
      properties:
        start: {type: integer, minimum: 0, description: 'The mark''s offset, as `fill` gave it.'}
        items: {$ref: '#/components/schemas/References'}
    Filter:
      description: An item must pass every field that is set, and match any one value of a list. Names ignore case, and
        an unknown name is an error. A year leaves out the items that have none.
      type: object
      additionalProperties: false
      properties:
        collections: {$ref: '#/components/schemas/Names', description: 'Keys, or else names or paths (Thesis/Methods)
            if they are unambiguous. Subcollections count.'}
        exclude_collections: {$ref: '#/components/schemas/Names'}
        tags: {$ref: '#/components/schemas/Names'}
        libraries: {$ref: '#/components/schemas/Names', description: Ids or names.}
        items: {$ref: '#/components/schemas/Ids', description: An unknown id matches nothing. An empty list is no filter.}
        year_from:
          anyOf:
          - {$ref: '#/components/schemas/Year'}
          - {type: 'null'}
        year_to:
          anyOf:
          - {$ref: '#/components/schemas/Year'}
          - {type: 'null'}
    Finding:
      description: Something to look at in a manuscript. Its place is that of the key, the mark or the sentence.
      allOf:
      - {$ref: '#/components/schemas/Located'}
      required: [kind, message, file, key, sentence, suggestions]
      properties:
        kind: {$ref: '#/components/schemas/FindingKind', description: 'The one suggestion of an `old-key` or a `missing-entry`
            is the same work, under the key to write for it.'}
        message: {type: string}
        file:
          type: [string, 'null']
          description: It is null for a text with no path.
        key:
          type: [string, 'null']
          description: The key as it is written. In a .docx or .odt it is the library's citekey, or for `unknown-key`
            the URI of an item that is neither in the library nor embedded.
        sentence:
          type: [string, 'null']
          description: It is word for word. For a mark alone in a cell or paragraph, it is the text that its context came
            from.
        suggestions:
          type: array
          items: {$ref: '#/components/schemas/Remedy'}
        quote: {$ref: '#/components/schemas/Quote', description: 'What the cited paper says, to show beside `sentence`.'}
        id: {type: string, description: 'It is there if the finding can be dismissed, and lasts for as long as the sentence
            and its cited work do.'}
        dismissed: {type: boolean, description: Only a request with `show_dismissed` gets such a finding., default: false}
        lacks_entry: {type: boolean, description: 'It is true for a mark that is written as a key, such as TODO. With
            `missing_entries`, it is also true for an `old-key` that the document''s bibliography lacks.', default: false}
    FindingKind:
      description: The kinds of finding. A `missing-entry` is reported only if the request asks for those.
      enum: [better-source, guessed-entry, missing-entry, missing-file, needs-citation, old-key, retracted, reversed,
        second-hand, two-keys, unknown-key, unread, weak-match, wrong-author, wrong-number, wrong-year]
    Findings:
      allOf:
      - {$ref: '#/components/schemas/Round'}
      required: [findings, files, citations, judged, not_in_library, unread, fully_checked, by_abstract, by_title, dismissed]
      properties:
        findings:
          type: array
          items: {$ref: '#/components/schemas/Finding'}
        files:
          type: array
          items: {type: string}
          description: The files that were checked.
        citations: {type: integer, description: The number of keys that are cited.}
        judged: {type: integer, description: How many of those were compared with their works in the library.}
        not_in_library: {type: integer, description: How many are of works that the document describes and the library
            lacks.}
        unread: {type: integer, description: 'The number of files, commands and typed citations that were not read. Findings
            and notices name them.'}
        fully_checked: {type: boolean, description: 'Whether there are citations, and nothing was left out. Only then
            does a lack of findings mean a clean pass.'}
        by_abstract: {type: integer, description: How many of the judged citations are of works that have an abstract
            and no full text.}
        by_title: {type: integer, description: How many are of works that have only a title.}
        dismissed: {type: integer, description: 'The number of findings that the user has dismissed, whether they are
            listed or not.'}
    Folder:
      type: object
      required: [path, parent, entries, notices]
      properties:
        path: {type: string}
        parent:
          type: [string, 'null']
        entries:
          type: array
          items: {$ref: '#/components/schemas/FolderEntry'}
          description: Folders come first, and hidden entries are left out.
        notices: {$ref: '#/components/schemas/Notices'}
    FolderEntry:
      type: object
      required: [name, path, is_folder]
      properties:
        name: {type: string}
        path: {type: string}
        is_folder: {type: boolean}
    FolderRequest:
      type: object
      additionalProperties: false
      properties:
        path: {$ref: '#/components/schemas/Name', description: The nearest folder at or above it is listed. The default
            is the user's own.}
    Format:
      type: string
      enum: [plain, markdown, latex, typst, org, rst, notebook]
      x-formats:
      - name: plain
        title: Plain text
        suffixes: [.txt]
        language_ids: []
        is_typed: true
      - name: markdown
        title: Markdown
        suffixes: [.md, .markdown, .qmd, .rmd]
        language_ids: [markdown, pandoc, quarto, rmd]
        is_typed: true
      - name: latex
        title: LaTeX
        suffixes: [.tex, .ltx, .rnw, .snw, .rtex]
        language_ids: [latex, tex, plaintex, rsweave, sweave, rnoweb]
        is_typed: true
      - name: typst
        title: Typst
        suffixes: [.typ]
        language_ids: [typst]
        is_typed: true
      - name: org
        title: Org
        suffixes: [.org]
        language_ids: [org]
        is_typed: true
      - name: rst
        title: reStructuredText
        suffixes: [.rst, .rest]
        language_ids: [restructuredtext, rst]
        is_typed: true
      - name: notebook
        title: Jupyter notebook
        suffixes: [.ipynb]
        language_ids: []
        is_typed: false
    Group:
      type: object
      required: [items, reason]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Item'}
        reason: {type: string, description: A sentence to show to the user.}
    GuessedItem:
      allOf:
      - {$ref: '#/components/schemas/Item'}
      required: [file]
      properties:
        file: {type: string, description: The path of its PDF.}
    Guesses:
      type: object
      required: [items, total]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/GuessedItem'}
          description: The least sure comes first.
        total: {type: integer, description: The number of guessed records before the limit.}
    GuessesRequest:
      type: object
      additionalProperties: false
      properties:
        limit: {type: integer, minimum: 0, maximum: 1000000, default: 100}
    IdentifyRequest:
      allOf:
      - {$ref: '#/components/schemas/InProject'}
      unevaluatedProperties: false
      properties:
        entries:
          type: array
          items: {$ref: '#/components/schemas/BibliographyEntry'}
          maxItems: 50000
        keys:
          type: array
          items: {$ref: '#/components/schemas/Name'}
          maxItems: 50000
          description: Keys as the draft at `document` uses them.
        text:
          anyOf:
          - {$ref: '#/components/schemas/Text'}
          - {type: 'null'}
          description: It counts instead of what `document` holds on disk.
    Identities:
      type: object
      required: [items]
      properties:
        items:
          type: array
          items:
            type: [string, 'null']
          description: The id of the work that each entry is, and then that each key means. It is null if the library
            lacks the work.
    Ids:
      type: array
      items: {$ref: '#/components/schemas/Name'}
      maxItems: 500000
    ImportDraftRequest:
      type: object
      additionalProperties: false
      properties:
        content: {type: string, contentEncoding: base64}
        name: {$ref: '#/components/schemas/Name', description: 'The file''s name, whose suffix gives the format.'}
    InProject:
      description: A draft's place in a project. A key means its entry in the bibliography there, and else the library's
        item.
      type: object
      properties:
        document:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
          description: The draft's absolute path. The server finds its project and its bibliography from this.
        format:
          anyOf:
          - {$ref: '#/components/schemas/Format'}
          - {type: 'null'}
          description: With `before` and `after` the default is `plain`. Otherwise the suffix of `document` decides, if
            it can.
        unsaved:
          type: array
          items: {$ref: '#/components/schemas/UnsavedFile'}
          maxItems: 1000
          description: The texts of other files, which count instead of what is on disk.
        promised:
          type: object
          propertyNames: {$ref: '#/components/schemas/Name'}
          additionalProperties: {$ref: '#/components/schemas/Name'}
          maxProperties: 50000
          description: The item id for each key that an editor wrote for an offered work, and that may have no entry yet.
    IndexingProgress:
      type: object
      required: [id, stage, done, total, seconds_left, step, steps, share, summary]
      properties:
        id: {$ref: '#/components/schemas/Stage', description: The stage's name for programs. It stays the same when the
            label is reworded.}
        stage: {type: string, description: 'The stage''s label, to show to the user.'}
        done: {type: integer, description: 'This and `total` are the stage''s, and count what earlier syncs did too.'}
        total:
          type: [integer, 'null']
        seconds_left:
          type: [integer, 'null']
          description: A rough estimate for the whole sync. It is null in a stage that cannot be timed, such as a download.
        step: {type: integer, description: 'It is counted from 1. A step is a run of stages, and one with nothing to do
            is skipped.'}
        steps: {type: integer}
        share: {type: number, description: 'How much of the whole sync is done, from 0 to 1. It does not fall, even after
            a pause.'}
        summary: {type: string, description: Says all this in words.}
    Invitation:
      type: object
      required: [url]
      properties:
        url: {type: string}
    InvitationRequest:
      type: object
      additionalProperties: false
      properties:
        address:
          anyOf:
          - {type: string, maxLength: 100000, pattern: '^#/[^\x00-\x1f\x7f]*$(?!\n)'}
          - {type: 'null'}
          description: Where in the page the link leads, such as `#/search?q=naps`. The link itself does not show it.
    Item:
      type: object
      required: [id, citekey, title, authors, year, csl, tags, collections, retracted, guessed, doubtful, distinction,
        old_citekeys, numbered_keys, lookalikes]
      properties:
        id:
          type: [string, 'null']
          description: It is safe in a URL. It is null only for a finding's key that the library lacks.
        citekey: {type: string}
        title: {type: string}
        authors:
          type: array
          items: {type: string}
          description: Each is written as 'Family, Given'. These are the editors if there is no author.
        year:
          type: [integer, 'null']
        csl: {type: object, description: The record as CSL-JSON., additionalProperties: true}
        tags:
          type: array
          items: {type: string}
        collections:
          type: array
          items: {type: string}
          description: The keys of the collections that it is in.
        retracted: {type: boolean}
        guessed: {type: boolean, description: 'Whether the record was guessed from a PDF, and is not confirmed. Its `csl`
            then has a `note` that says so.'}
        doubtful:
          type: array
          items: {type: string}
          description: The CSL variables of a guessed record that are the likeliest to be wrong.
        distinction: {type: string, description: 'Such as "vol. 2", if another work has its title, first author and year.'}
        old_citekeys:
          type: array
          items: {type: string}
          description: Earlier keys that still name this work.
        numbered_keys:
          type: array
          items: {type: string}
          description: Keys in the library that are this one with -2, -3 and so on.
        lookalikes:
          type: array
          items: {$ref: '#/components/schemas/Lookalike'}
          description: Other records that a bibliography's entry for this one could be taken for.
        library: {type: string, description: '`user` or `group-<id>`. This and the next three fields come from Zotero
            only.'}
        key: {type: string}
        uri: {type: string}
        link: {type: string, description: 'A link of the form zotero://select/...'}
    Items:
      type: object
      required: [items, total]
      properties:
        items:
          type: array
          items: {$ref: '#/components/schemas/Item'}
        total: {type: integer}
    JoinRequest:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {$ref: '#/components/schemas/References', description: Two or more ids or citekeys. The key of a work that
            has left the library passes to the others.}
    LeftMark:
      type: object
      required: [start, reason]
      properties:
        start: {type: integer}
        reason: {type: string, description: 'Why it was not filled, to show to the user.'}
    ListedProblem:
      type: object
      required: [where, cause, item, title]
      properties:
        where: {type: string}
        cause: {type: string}
        item:
          type: [string, 'null']
          description: The id of its paper, if it has one.
        title:
          type: [string, 'null']
    Located:
      anyOf:
      - {$ref: '#/components/schemas/Range'}
      - {$ref: '#/components/schemas/OfficePlace'}
      description: A place in either kind of manuscript.
    Lookalike:
      type: object
      required: [citekey, csl, same_work]
      properties:
        citekey: {type: string}
        csl: {type: object, description: The part of its CSL-JSON that tells which work it is., additionalProperties: true}
        same_work: {type: boolean}
    Manuscript:
      anyOf:
      - required: [text]
      - required: [document]
      - required: [content]
      description: A whole manuscript. With no `text`, its `document` can be a project's folder, which stands for the
        main file.
      allOf:
      - {$ref: '#/components/schemas/InProject'}
      properties:
        text:
          anyOf:
          - {$ref: '#/components/schemas/Text'}
          - {type: 'null'}
          description: It counts instead of what `document` holds on disk.
        content:
          anyOf:
          - {$ref: '#/components/schemas/Content'}
          - {type: 'null'}
        name: {$ref: '#/components/schemas/Name', description: 'The name of the file in `content`, for messages.'}
        includes: {type: boolean, description: Whether to report on the files that it includes too., default: true}
        seconds: {type: integer, minimum: 1, maximum: 240, description: When to answer with what is done., default: 240}
        filter: {$ref: '#/components/schemas/Filter', description: It applies to the suggestions only.}
    MapRequest:
      allOf:
      - {$ref: '#/components/schemas/Search'}
      unevaluatedProperties: false
    MappedPaper:
      type: object
      required: [id, title, byline, retracted, x, y, cluster, cites]
      properties:
        id: {type: string}
        title: {type: string}
        byline: {type: string}
        retracted: {type: boolean}
        x: {type: number, description: Both coordinates are from 0 to 1.}
        y: {type: number}
        cluster: {type: integer}
        cites:
          type: array
          items: {type: integer}
          description: The positions in `papers` of those that it cites.
    Mark:
      allOf:
      - {$ref: '#/components/schemas/Finding'}
      required: [confident, reason]
      properties:
        confident: {type: boolean, description: Whether `fill --auto` would take the first suggestion.}
        reason:
          type: [string, 'null']
          description: Why it would not, to show to the user. It is null if it would.
    Marks:
      allOf:
      - {$ref: '#/components/schemas/Round'}
      required: [marks]
      properties:
        marks:
          type: array
          items: {$ref: '#/components/schemas/Mark'}
    MissingRequest:
      type: object
      additionalProperties: false
      properties:
        limit: {type: integer, minimum: 1, maximum: 1000000, default: 20}
    MissingWork:
      description: A work that the library's papers cite, and that the library lacks. It has no citekey, and cannot be
        cited.
      type: object
      required: [id, title, authors, year, doi, cited_by, reference, evidence]
      properties:
        id: {type: string}
        title: {type: string, description: It is empty if no reference to the work gives one.}
        authors:
          type: array
          items: {type: string}
          description: Each is written as 'Family, Given'.
        year:
          type: [integer, 'null']
        doi:
          type: [string, 'null']
        cited_by:
          type: array
          items: {type: string}
          description: The citekeys of the library's works that cite it.
        reference: {type: string, description: 'Its entry in one of their reference lists, word for word, for the user
            to copy.'}
        evidence:
          type: array
          items: {$ref: '#/components/schemas/Quote'}
          description: Sentences of those works that cite it, best first.
    MissingWorks:
      type: object
      required: [works, total, notices]
      properties:
        works:
          type: array
          items: {$ref: '#/components/schemas/MissingWork'}
          description: The most cited come first.
        total: {type: integer, description: How many works the library's papers cite and the library lacks.}
        notices: {$ref: '#/components/schemas/Notices'}
    Move:
      enum: [background, objective, method, result, conclusion, other]
    Moves:
      type: object
      required: [sentences]
      properties:
        sentences:
          type: array
          items: {$ref: '#/components/schemas/Sentence'}
    MovesRequest:
      anyOf:
      - required: [text]
      - required: [sentences]
      description: Send either `text` or `sentences`.
      type: object
      additionalProperties: false
      properties:
        text:
          anyOf:
          - {type: string, maxLength: 100000}
          - {type: 'null'}
        sentences:
          anyOf:
          - type: array
            items: {type: string, maxLength: 100000}
            maxItems: 5000
          - {type: 'null'}
          description: A text that is already split.
    Name: {type: string, maxLength: 5000}
    Names:
      type: array
      items: {$ref: '#/components/schemas/Name'}
      maxItems: 1000
    Nothing: {description: The request of a route that takes no fields., type: object, additionalProperties: false}
    Notices:
      description: Sentences to show to the user.
      type: array
      items: {type: string}
    OfficePlace:
      description: A place in a .docx or .odt. Its offsets are for `copy`.
      type: object
      required: [start, end, paragraph, part, place, before, after]
      properties:
        start: {type: integer}
        end: {type: integer}
        paragraph: {type: integer, description: 'It counts from 1, among those that are not empty. A note or text box
            has the number of its anchor.'}
        part:
          enum: [body, endnote, footnote, table, text box]
        place: {type: string, description: 'The paragraph and the part, to show to the user.'}
        before: {type: string, description: Some of the paragraph before this place.}
        after: {type: string, description: Some of the paragraph after it.}
        obstacle: {type: string, description: 'Why no citation can go here, as in a text box of a .docx. `copy` leaves
            such a mark.'}
        placeholder: {type: string, description: 'If the place is a mark, what the writer typed there, such as "(REF)".'}
    PageSecret:
      type: object
      required: [secret]
      properties:
        secret: {type: string}
    PaperMap:
      type: object
      required: [papers, clusters, summary, notices]
      properties:
        papers:
          type: array
          items: {$ref: '#/components/schemas/MappedPaper'}
          description: They are by cluster, and within one the most cited and the most typical come first.
        clusters:
          type: array
          items: {type: string}
          description: Their names, with the largest first.
        summary: {type: string}
        notices: {$ref: '#/components/schemas/Notices'}
    PauseRequest:
      type: object
      additionalProperties: false
      required: [paused]
      properties:
        paused: {type: boolean, description: 'True pauses indexing, and false resumes it.'}
    PdfLink:
      type: object
      required: [url]
      properties:
        url: {type: string, description: 'An address on this server, which needs no token and opens that file alone.'}
    PdfLinkRequest:
      type: object
      additionalProperties: false
      required: [link]
      properties:
        link: {type: string, description: 'A quote''s file: link.'}
    ProblemGroup:
      type: object
      required: [kind, is_unread, advice, problems]
      properties:
        kind: {type: string}
        is_unread: {type: boolean, description: Whether something of the user's is missing from the index.}
        advice: {type: string}
        problems:
          type: array
          items: {$ref: '#/components/schemas/ListedProblem'}
    Problems:
      type: object
      required: [groups]
      properties:
        groups:
          type: array
          items: {$ref: '#/components/schemas/ProblemGroup'}
    Proof:
      type: object
      required: [proof]
      properties:
        proof: {type: string, description: 'The hexadecimal HMAC-SHA256 of `<port>:<challenge>`, with the token as key.'}
        page_proof: {x-internal: true, type: string, description: 'The same, with the page''s secret as key.'}
    Proposal:
      type: object
      required: [collection, path, confidence, resembles]
      properties:
        collection: {type: string, description: The collection's key.}
        path: {type: string}
        confidence: {type: number}
        resembles:
          type: array
          items: {$ref: '#/components/schemas/Item'}
          description: Items that are filed there.
    Proposals:
      type: object
      required: [results, total, declined, notices]
      properties:
        results:
          type: array
          items: {$ref: '#/components/schemas/UnfiledItem'}
          description: The item with the surest proposal comes first.
        total: {type: integer, description: The number of results before the limit.}
        declined: {type: integer, description: The number of unfiled items that no collection fits.}
        notices: {$ref: '#/components/schemas/Notices'}
    Quote:
      description: A sentence, with where it comes from.
      type: object
      required: [text, marked, verbatim, kind, source, move, corrected, page, link]
      properties:
        text: {type: string, description: 'It is word for word, with … for any cut.'}
        marked:
          anyOf:
          - type: array
            items: {type: string}
            maxItems: 3
            minItems: 3
          - {type: 'null'}
          description: '`text` in three parts, of which the second is the citation mark that means the work in question.
            Show that part emphasised.'
        verbatim: {type: boolean, description: 'It is false until an older index has read the file again, as `source`
            then says.'}
        kind:
          enum: [abstract, body, citation, highlight, manuscript, note, title]
        source: {type: string, description: 'Where it is from, to show to the user. Examples are "abstract", "abstract,
            page 1", "page 4", "full text", "your note", "your highlight, page 4", "as cited by Smith 2020" and "as cited
            in thesis.tex".'}
        move:
          anyOf:
          - {$ref: '#/components/schemas/Move'}
          - {type: 'null'}
          description: Only sentences of abstracts and bodies have one. To correct it, send `text` to `corrections`.
        also: {$ref: '#/components/schemas/Move', description: A second move that it may well make too. A filter by either
            move finds it.}
        corrected: {type: boolean, description: Whether the user chose the move.}
        coresc:
          anyOf:
          - {$ref: '#/components/schemas/CoreSc'}
          - {type: 'null'}
          description: It is there for abstracts, bodies, notes and highlights.
        page:
          type: [integer, 'null']
          description: It is counted from 1 in the file.
        link:
          type: [string, 'null']
          description: A link of the form zotero://open-pdf/..., or file:///...#page=4 for a PDF that is not in Zotero.
        cited_by: {type: string, description: 'For a citation, the id of the item whose file `page` and `link` are in.'}
        printed_page: {type: string, description: 'The number that the page is printed with, such as "1004" or "iv". Show
            this, and `page` only without it.'}
    Range:
      description: A place in a text file. Lines and columns count characters from 1, and the end is exclusive. Offsets
        are into the text that was sent. In a file read from disk, a line end counts as one.
      type: object
      required: [start, end, line, column, end_line, end_column]
      properties:
        start: {type: integer}
        end: {type: integer}
        line: {type: integer}
        column: {type: integer}
        end_line: {type: integer}
        end_column: {type: integer}
        cell: {type: integer, description: 'In a notebook, it counts all cells from 1. Lines then count within the cell,
            and offsets are not the file''s.'}
    RecordRequest:
      description: A field that is left out stays as it is, and an empty one is removed from the record.
      type: object
      additionalProperties: false
      required: [item]
      properties:
        item: {$ref: '#/components/schemas/Name', description: 'An id or a citekey, in a folder of PDFs.'}
        title:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        authors:
          anyOf:
          - {$ref: '#/components/schemas/Names'}
          - {type: 'null'}
          description: Each is written as 'Family, Given' or 'Given Family'. Braces keep an organisation's name whole.
        year:
          anyOf:
          - {$ref: '#/components/schemas/Year'}
          - {type: 'null'}
          description: 0 removes it.
        type:
          anyOf:
          - enum: [article, article-journal, book, chapter, document, paper-conference, report, thesis]
          - {type: 'null'}
        container:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
          description: The journal, the proceedings or the book.
        volume:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        issue:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        pages:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        publisher:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        doi:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
        confirm: {type: boolean, description: Says that the rest of the record is right too. Until then it counts as guessed.,
          default: false}
        reset: {type: boolean, description: Takes back the earlier corrections and the confirmation., default: false}
    References:
      description: Ids or citekeys.
      type: array
      items: {$ref: '#/components/schemas/Name'}
      maxItems: 1000
      minItems: 1
    Remedy:
      description: A work to offer for a finding. Its `citekey` is the one that the bibliography has or would get.
      allOf:
      - {$ref: '#/components/schemas/Candidate'}
      properties:
        fits: {type: boolean, description: It is false when nothing in the library seems to fit. A nearest key has none.}
        edit: {$ref: '#/components/schemas/Edit', description: A .docx or .odt has none.}
    ReportedFinding:
      type: object
      required: [kind, severity, place, message, sentence, quote, remedies, id, dismissed]
      properties:
        kind: {type: string}
        severity:
          enum: [fault, guess, note]
          description: A fault fails `citecue check`. A guess is a model's, and may be wrong.
        place: {type: string}
        message: {type: string}
        sentence:
          type: [string, 'null']
          description: The writer's sentence, if it bears on the finding.
        quote:
          anyOf:
          - {$ref: '#/components/schemas/Quote'}
          - {type: 'null'}
        remedies:
          type: array
          items: {$ref: '#/components/schemas/Remedy'}
          description: Each has only the evidence that bears on the finding.
        id:
          type: [string, 'null']
        dismissed: {type: boolean}
    Review:
      type: object
      required: [id, name, source, columns, changed]
      properties:
        id: {type: string, description: It is safe in a URL. The page shows the table at `#/table/<id>`.}
        name: {type: string}
        source: {type: string, description: Says in words where its papers come from.}
        columns:
          type: array
          items: {$ref: '#/components/schemas/ReviewColumn'}
        changed: {type: number, description: 'When the user last changed it, in seconds since 1970.'}
    ReviewCell:
      type: object
      required: [state, quote, text, chosen, revision]
      properties:
        state:
          enum: [no_text, not_found, pending, sentence, words]
        quote:
          anyOf:
          - {$ref: '#/components/schemas/Quote'}
          - {type: 'null'}
          description: The paper's own sentence, in the state `sentence`. Its `marked` points out the words that answer.
        text: {type: string, description: 'In the state `words`, they are the user''s own. In a state with nothing to
            show, it says so.'}
        chosen: {type: boolean, description: Whether the user picked or wrote it.}
        revision: {type: string, description: It changes with each choice of the user's.}
    ReviewColumn:
      type: object
      required: [id, question]
      properties:
        id: {type: string}
        question: {type: string}
    ReviewPaper:
      type: object
      required: [id, citekey, title, authors, year, byline, doi, retracted, guessed]
      properties:
        id: {type: string}
        citekey: {type: string}
        title: {type: string}
        authors:
          type: array
          items: {type: string}
        year:
          type: [integer, 'null']
        byline: {type: string, description: Such as "Lindqvist et al. 2019".}
        doi:
          type: [string, 'null']
        retracted: {type: boolean}
        guessed: {type: boolean}
    ReviewRequest:
      type: object
      additionalProperties: false
      required: [review]
      properties:
        review: {$ref: '#/components/schemas/Name', description: 'The table''s id, or its name.'}
        seconds: {type: number, minimum: 0, maximum: 60, description: How long to read papers whose cells are not known
            yet. Ask again while the reply has any `pending`., default: 0}
    ReviewRow:
      allOf:
      - {$ref: '#/components/schemas/ReviewPaper'}
      required: [cells]
      properties:
        cells:
          type: array
          items: {$ref: '#/components/schemas/ReviewCell'}
          description: There is one for each column.
    ReviewSearch:
      description: 'The papers that a table follows: a search''s matches, or with a filter alone all that pass it.'
      type: object
      additionalProperties: false
      properties:
        query: {$ref: '#/components/schemas/Name'}
        moves:
          type: array
          items: {$ref: '#/components/schemas/Move'}
          maxItems: 1000
        coresc:
          type: array
          items: {$ref: '#/components/schemas/CoreSc'}
          maxItems: 1000
        filter: {$ref: '#/components/schemas/Filter'}
    Reviews:
      type: object
      required: [reviews]
      properties:
        reviews:
          type: array
          items: {$ref: '#/components/schemas/Review'}
          description: The one that was changed last comes first.
    Round:
      description: What was done in the time that the request allowed.
      type: object
      required: [complete, progress, notices]
      properties:
        complete: {type: boolean, description: 'If it is false, ask again. Every reply has all the unknown keys, retractions
            and marks.'}
        progress: {$ref: '#/components/schemas/RoundProgress'}
        notices: {$ref: '#/components/schemas/Notices'}
    RoundProgress:
      type: object
      required: [stage, done, total]
      properties:
        stage:
          enum: [papers, reading, suggesting]
          description: The draft is read first, then the papers that it cites, and then works are found to suggest.
        done: {type: integer}
        total: {type: integer}
    SaveDraftRequest:
      type: object
      additionalProperties: false
      required: [id, text]
      properties:
        id: {$ref: '#/components/schemas/DraftId', description: An unknown id starts a draft.}
        text: {$ref: '#/components/schemas/Text'}
        format:
          anyOf:
          - {$ref: '#/components/schemas/Format'}
          - {type: 'null'}
          description: The default is `markdown`.
        name: {$ref: '#/components/schemas/Name'}
        base: {$ref: '#/components/schemas/Name', description: The revision that this text was made from.}
        editor: {$ref: '#/components/schemas/Name', description: 'A random name for the tab, which may replace its own
            last save.'}
        number: {type: integer, minimum: 0, maximum: 9007199254740991, description: Counts that tab's edits. An edit that
            arrives after a later one is ignored., default: 0}
    Search:
      type: object
      properties:
        query: {$ref: '#/components/schemas/Text', description: 'A question or some words. Quotation marks ask for exact
            words, and a minus sign leaves papers out.'}
        moves:
          type: array
          items: {$ref: '#/components/schemas/Move'}
          maxItems: 1000
          description: The answer should be in a sentence of these moves. With no query, only such sentences are listed.
        coresc:
          type: array
          items: {$ref: '#/components/schemas/CoreSc'}
          maxItems: 1000
          description: A sentence must have one of these. Naming any is a `bad_request` while `coresc_labels` is empty.
        limit:
          anyOf:
          - {type: integer, minimum: 1, maximum: 1000000}
          - {type: 'null'}
          description: The most papers to list. The default is 20, or all with no query or with `others`.
        others:
          anyOf:
          - {type: integer, minimum: 0, maximum: 100}
          - {type: 'null'}
          description: The most papers to list after the matches. By default, they fill a search's limit, and a table
            has none.
        filter: {$ref: '#/components/schemas/Filter'}
    SearchRequest:
      allOf:
      - {$ref: '#/components/schemas/Search'}
      unevaluatedProperties: false
    SearchResult:
      allOf:
      - {$ref: '#/components/schemas/Item'}
      required: [sentences, close]
      properties:
        sentences:
          type: array
          items:
            anyOf:
            - {$ref: '#/components/schemas/Sentence'}
            - {$ref: '#/components/schemas/Quote'}
          description: An abstract's matches are sentences, and all others are quotes.
        close: {type: boolean, description: 'Whether this paper is a match: it more likely answers the question than not.
            Matches come first.'}
    SearchResults:
      type: object
      required: [results, total, matches, without_text, summary, coresc_labels, notices]
      properties:
        results:
          type: array
          items: {$ref: '#/components/schemas/SearchResult'}
        total: {type: integer, description: 'With no query, it counts the papers before the limit, some of which may lack
            a sure sentence.'}
        matches: {type: integer, description: The number of matches before the limit.}
        without_text: {type: integer, description: The number of papers that pass the filter and have only a title to
            search.}
        summary: {type: string, description: 'Says in words how many papers match, of how many, and how many had no text
            to search.'}
        coresc_labels: {$ref: '#/components/schemas/CoreScLabels'}
        notices: {$ref: '#/components/schemas/Notices'}
    Sentence:
      description: A sentence of an abstract, with its move.
      type: object
      required: [text, move, confidence, coresc, heading, corrected]
      properties:
        text: {type: string}
        move:
          anyOf:
          - {$ref: '#/components/schemas/Move'}
          - {type: 'null'}
          description: It is null until the item is tagged.
        also: {$ref: '#/components/schemas/Move', description: A second move that it may well make too. A filter by either
            move finds it.}
        confidence:
          type: [number, 'null']
        coresc:
          anyOf:
          - {$ref: '#/components/schemas/CoreSc'}
          - {type: 'null'}
          description: It is null while the labels are off, and in the reply of `moves`.
        heading: {type: string, description: 'The authors'' own heading, taken out of the text.'}
        corrected: {type: boolean}
    Session:
      type: object
      required: [token]
      properties:
        token: {type: string}
        address: {type: string, description: Where in the page the invitation leads.}
    SettingChange:
      type: object
      required: [warning]
      properties:
        warning:
          type: [string, 'null']
          description: If there is one, nothing has changed. Show it, and ask again with `confirmed`.
    Settings:
      type: object
      required: [library, manuscripts, leave_out, encoder, filing, judge, coresc, is_saving, refusal, can_leave_out, zotero_folder,
        has_zotero_key]
      properties:
        library: {type: string, description: It is `sample` for the sample.}
        manuscripts: {type: string}
        leave_out:
          type: array
          items: {type: string}
        encoder: {type: string}
        filing: {$ref: '#/components/schemas/FilingMethod'}
        judge: {type: string}
        coresc: {type: string}
        is_saving: {type: boolean, description: Whether a change is being tried. The values above already show it.}
        refusal:
          type: [string, 'null']
          description: Why the last change was given up.
        can_leave_out:
          type: array
          items: {type: string}
          description: The names of the libraries and collections that are indexed.
        zotero_folder:
          type: [string, 'null']
          description: Zotero's data folder, if it was found.
        has_zotero_key: {type: boolean, description: Whether the server's environment has a key for zotero.org. The key
            itself is never sent.}
    Shown:
      description: The chosen items as the user saw them. One that has since become another work is refused, and one that
        is gone is named by its title. A corrected title passes.
      type: array
      items: {$ref: '#/components/schemas/ShownItem'}
      maxItems: 50000
    ShownItem:
      type: object
      additionalProperties: false
      properties:
        id: {$ref: '#/components/schemas/Name'}
        title: {$ref: '#/components/schemas/Name'}
        authors:
          type: array
          items: {$ref: '#/components/schemas/Name'}
          maxItems: 50000
        year:
          anyOf:
          - {$ref: '#/components/schemas/Year'}
          - {type: 'null'}
    SimilarItem:
      allOf:
      - {$ref: '#/components/schemas/Item'}
      required: [similarity]
      properties:
        similarity: {minimum: -1, maximum: 1, type: number}
    SimilarRequest:
      anyOf:
      - required: [item]
      - required: [text]
      description: Send either `item` or `text`.
      type: object
      additionalProperties: false
      properties:
        item:
          anyOf:
          - {$ref: '#/components/schemas/Name'}
          - {type: 'null'}
          description: An id or a citekey.
        text:
          anyOf:
          - {$ref: '#/components/schemas/Text'}
          - {type: 'null'}
        limit: {type: integer, minimum: 1, maximum: 100, default: 5}
        filter: {$ref: '#/components/schemas/Filter'}
    SimilarWorks:
      type: object
      required: [results, notices]
      properties:
        results:
          type: array
          items:
            anyOf:
            - {$ref: '#/components/schemas/Suggestion'}
            - {$ref: '#/components/schemas/SimilarItem'}
          description: The best comes first. For a text, they are suggestions. For an item, there are none until it is
            embedded.
        nothing_fits: {type: boolean, description: It is there for a text.}
        notices: {$ref: '#/components/schemas/Notices'}
    SplitRequest:
      type: object
      additionalProperties: false
      required: [items]
      properties:
        items: {$ref: '#/components/schemas/References'}
    Stage:
      enum: [waiting, paused, library, records, manuscripts, download, export, embedding, files, references, tagging,
        body_moves, citing, graph, filing, judge, passages, coresc]
    Status:
      type: object
      required: [state, paused, progress, error, items, works, embedded, library, encoder, edition, problems, devices,
        notices, coresc_labels]
      properties:
        state:
          enum: [error, indexing, ready]
          description: '`ready` means that every stage is done and loaded. In `error`, answers go on from what was indexed,
            and the sync is tried again each minute.'
        paused: {type: boolean, description: 'With work waiting, `state` stays `indexing` and the stage is Paused.'}
        progress:
          anyOf:
          - {$ref: '#/components/schemas/IndexingProgress'}
          - {type: 'null'}
        error:
          anyOf:
          - {$ref: '#/components/schemas/Error'}
          - {type: 'null'}
        items: {type: integer, description: The number of records.}
        works: {type: integer, description: The number that are left once duplicates are merged and empty records are
            dropped.}
        embedded: {type: integer, description: The number of works that have vectors.}
        library:
          type: [string, 'null']
        encoder:
          type: [string, 'null']
        edition:
          type: [integer, string]
          description: It changes whenever a new index is loaded.
        problems:
          type: object
          additionalProperties: {type: integer}
          description: Counts of what was skipped or repaired.
        devices: {$ref: '#/components/schemas/Devices'}
        notices: {$ref: '#/components/schemas/Notices', description: 'They tell of such things as two works that claim
            one key, or a GPU that ran out of memory.'}
        coresc_labels: {$ref: '#/components/schemas/CoreScLabels'}
    SuggestRequest:
      allOf:
      - {$ref: '#/components/schemas/Cursor'}
      unevaluatedProperties: false
      properties:
        limit: {type: integer, minimum: 1, maximum: 1000, default: 10}
        filter: {$ref: '#/components/schemas/Filter'}
        cited:
          type: array
          items: {$ref: '#/components/schemas/CitedWork'}
          maxItems: 50000
          description: Works that the text does not spell out. Unknown ones are ignored.
        project: {type: boolean, description: 'Counts what the project''s other files cite too, and gives each suggestion
            its `cite_as`.', default: false}
        second_look: {type: boolean, description: 'Has the entailment model read the best works, which takes a second
            or more. Ask once the writer pauses.', default: false}
    Suggestion:
      allOf:
      - {$ref: '#/components/schemas/Candidate'}
      required: [duplicates, signals]
      properties:
        duplicates:
          type: array
          items: {type: string}
          description: The ids of the other records of this work.
        signals:
          type: object
          additionalProperties: {type: number}
          description: The ranking's inputs. Their names may change.
        cite_as: {type: string, description: 'With `project`, the key that the work has in the document''s bibliography,
            or would get there.'}
    Suggestions:
      type: object
      required: [suggestions, nothing_fits, notices, missing, provisional]
      properties:
        suggestions:
          type: array
          items: {$ref: '#/components/schemas/Suggestion'}
        nothing_fits: {type: boolean, description: 'If it is true, the list still has the nearest works.'}
        notices: {$ref: '#/components/schemas/Notices'}
        missing:
          type: array
          items: {$ref: '#/components/schemas/MissingWork'}
          description: Works that fit the claim and are not in the library. Show them apart from `suggestions`.
        provisional: {type: boolean, description: 'If it is true, asking again with `second_look` may change the order,
            the quotes and the verdicts.'}
    Table:
      type: object
      required: [text, rows, summary, notices]
      properties:
        text: {type: string, description: It is empty for .xlsx.}
        content: {type: string, contentEncoding: base64, description: 'The .xlsx file, in base64.'}
        rows: {type: integer, description: The number of papers.}
        summary: {type: string, description: It is the search's summary.}
        notices: {$ref: '#/components/schemas/Notices'}
    TableRequest:
      allOf:
      - {$ref: '#/components/schemas/Search'}
      unevaluatedProperties: false
      properties:
        format:
          enum: [csv, markdown, xlsx]
          default: csv
    Text: {type: string, maxLength: 5000000}
    UnfiledItem:
      allOf:
      - {$ref: '#/components/schemas/Item'}
      required: [proposals]
      properties:
        proposals:
          type: array
          items: {$ref: '#/components/schemas/Proposal'}
    UnsavedFile:
      type: object
      additionalProperties: false
      required: [document]
      properties:
        document: {$ref: '#/components/schemas/Name', description: An absolute path.}
        text: {$ref: '#/components/schemas/Text'}
    UploadedFile:
      type: object
      additionalProperties: false
      properties:
        name: {$ref: '#/components/schemas/Name', description: Its path within the project.}
        content: {type: string, contentEncoding: base64}
    Verdict:
      description: What a quote does for the writer's claim. It is `on-topic` whenever CiteCue is not sure.
      enum: [contradicts, on-topic, supports]
    WholeDraft:
      allOf:
      - {$ref: '#/components/schemas/Draft'}
      required: [text]
      properties:
        text: {type: string}
    WholeItem:
      allOf:
      - {$ref: '#/components/schemas/Item'}
      required: [sentences, abstract_from_pdf, coresc_labels, cites, cited_by, cited_in, neighbour_links, related, attachments,
        correctable]
      properties:
        sentences:
          type: array
          items: {$ref: '#/components/schemas/Sentence'}
          description: Its abstract.
        abstract_from_pdf: {type: boolean, description: 'Whether the record has no abstract, and this one was found in
            its file.'}
        coresc_labels: {$ref: '#/components/schemas/CoreScLabels'}
        cites:
          type: array
          items: {$ref: '#/components/schemas/Citer'}
          description: The oldest comes first. A duplicated work comes once.
        cited_by:
          type: array
          items: {$ref: '#/components/schemas/Citer'}
        cited_in:
          type: array
          items: {$ref: '#/components/schemas/CitingManuscript'}
          description: The manuscripts that cite it.
        neighbour_links:
          type: array
          items:
            type: array
            items: {type: string}
          description: The citations among `cites` and `cited_by`, as pairs of ids with the citing one first.
        related:
          type: array
          items: {$ref: '#/components/schemas/Item'}
          description: The items that are set as related in Zotero.
        attachments:
          type: array
          items: {$ref: '#/components/schemas/Attachment'}
        correctable: {type: boolean, description: 'Whether it is in a folder of PDFs, so that `record` can correct it.'}
    WholeReview:
      allOf:
      - {$ref: '#/components/schemas/Review'}
      required: [rows, excluded, left, pending, summary, notices]
      properties:
        rows:
          type: array
          items: {$ref: '#/components/schemas/ReviewRow'}
          description: They are in the order of their first authors and years.
        excluded:
          type: array
          items: {$ref: '#/components/schemas/ReviewPaper'}
        left:
          type: array
          items: {$ref: '#/components/schemas/ReviewPaper'}
          description: Papers with cells of the user's own that the search or collection no longer has. Including one
            shows them.
        pending: {type: integer, description: The number of rows that have a cell still to be read.}
        summary: {type: string, description: 'Says in words how many papers there are, and how many have no text or only
            an abstract.'}
        notices: {$ref: '#/components/schemas/Notices'}
    Year: {type: integer, minimum: 0, maximum: 9999}
    _CellRequest:
      type: object
      required: [review, item, column]
      properties:
        review: {$ref: '#/components/schemas/Name'}
        item: {$ref: '#/components/schemas/Name', description: An id or a citekey.}
        column: {$ref: '#/components/schemas/Name', description: 'The column''s id, or its question.'}
