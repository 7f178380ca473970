// Generated from docs/openapi.yaml by `npm run build`. Do not edit it.

export interface paths {
    "/hello": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Proves that this port belongs to the server that wrote server.json. */
        get: operations["hello"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tells what is indexed, and what is under way. */
        get: operations["status"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reads the library again. The state is `indexing` until the new scan is loaded. */
        post: operations["sync"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stops or resumes indexing, whose work is kept. A restart of the server also resumes it. */
        post: operations["pause"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Returns a link to the web page that works once. */
        post: operations["invitations"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/suggest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Suggests what to cite at the cursor. Works that are already in the citation there are left out. */
        post: operations["suggest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/complete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Suggests among the works that match what was typed. The confidence is that before narrowing. */
        post: operations["complete"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Audits the citations of a manuscript. */
        post: operations["check"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/dismiss": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Dismisses findings of `check`, or restores them. The choice is kept. */
        post: operations["dismiss"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/fill": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Suggests works for each `[?]` mark. It writes nothing. */
        post: operations["fill"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cite": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Returns the edit that cites works at the cursor, and for a word processor the live citation. It writes nothing. */
        post: operations["cite"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/field": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Returns a live Zotero citation, for a word processor. */
        post: operations["field"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/copy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Returns a copy of a .docx or .odt, with live citations in place of marks. */
        post: operations["copy"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/identify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tells which works a bibliography's entries are, or a draft's keys mean. */
        post: operations["identify"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Finds sentences of abstracts and full texts, grouped by paper. */
        post: operations["search"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/table": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Returns the evidence table of a search. */
        post: operations["table"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/similar": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Finds works that are like an item, or that bear on a passage as a whole. */
        post: operations["similar"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/missing": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lists the works that the library's papers cite most, and that the library lacks. */
        post: operations["missing"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the library's items, by citekey. */
        get: operations["items"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/items/{reference}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Returns one item, with its abstract and its place in the citation graph. */
        get: operations["item"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/collections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the collections and libraries. */
        get: operations["collections"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/abstracts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Returns the sentences of many abstracts. */
        post: operations["abstracts"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Proposes collections for unfiled items. It files nothing. */
        post: operations["file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/moves": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tags any text by move. */
        post: operations["moves"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/corrections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Corrects a sentence's move, and returns the item as it now reads. */
        post: operations["corrections"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/guesses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lists the records that were guessed from PDFs, and are not confirmed. */
        post: operations["guesses"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/record": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Corrects or confirms a PDF's record, and returns the item as it now reads. The choice is kept. */
        post: operations["record"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/duplicates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lists the records that are merged into one work, and the look-alikes that are kept apart. */
        post: operations["duplicates"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/split": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Takes each record out of its work. The choice is kept. */
        post: operations["split"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Makes the records one work. The choice is kept. */
        post: operations["join"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the saved review tables. */
        get: operations["reviews"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/create-review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Saves a new review table of a search, a collection or chosen papers. */
        post: operations["createReview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Returns a review table with its rows, as the library now is. */
        post: operations["review"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/change-review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Renames a review table, adds columns, or includes and excludes papers. */
        post: operations["changeReview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/change-column": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Renames, moves or removes a column of a review table. */
        post: operations["changeColumn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/cell-sentences": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lists sentences of a paper that the user could pick for a cell. */
        post: operations["cellSentences"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/change-cell": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Picks a cell's sentence, gives it the user's own words, or makes it automatic again. The choice is kept. */
        post: operations["changeCell"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/export-review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Returns a review table as .xlsx, CSV, Markdown or the HTML of a Zotero note. It writes nothing. */
        post: operations["exportReview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/delete-review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Deletes a review table, with the user's own cells. */
        post: operations["deleteReview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Trades an invitation's code for the token. */
        post: operations["session"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/page-secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Returns the home's secret, which the page holds in memory only. */
        get: operations["pageSecret"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/pdf-link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Trades a quote's file: link, which a web page may not follow, for one on this server. */
        post: operations["pdfLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/drafts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the writing pad's drafts, with the one saved last first. */
        get: operations["drafts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/drafts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Returns one draft, with its text. */
        get: operations["draft"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/save-draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Saves a draft. If another tab has changed it, both texts are kept, and the reply has a new id. */
        post: operations["saveDraft"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/import-draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Makes a new draft of a text file. */
        post: operations["importDraft"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/delete-draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Deletes a draft, unless it has changed since that revision. */
        post: operations["deleteDraft"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/check-files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Checks a manuscript as the command does, and words the outcome. */
        post: operations["checkFiles"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Returns the settings, and what there is to choose from. */
        get: operations["settings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/change-setting": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Tests a setting's new value, and starts the sync that stores it. */
        post: operations["changeSetting"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/folder": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lists a folder of this computer, since a browser tells a page no paths. */
        post: operations["folder"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/problems": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists what indexing could not read, or skipped or repaired, with what to do. */
        get: operations["problems"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/map": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lays out a search's matches, or all that pass its filter, in named clusters. */
        post: operations["map"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["page"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/static/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["pageFile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/pdf/{code}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["pdf"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/citecue-zotero.xpi": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["zoteroPlugin"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Abstracts: {
            /** @description They are listed by id. Unknown ids are left out. */
            abstracts: {
                [key: string]: components["schemas"]["Sentence"][];
            };
            coresc_labels: components["schemas"]["CoreScLabels"];
        };
        AbstractsRequest: {
            items?: components["schemas"]["Ids"];
        };
        Attachment: {
            path: string;
            content_type: string;
            key: string;
        };
        BibliographyEntry: {
            citekey?: components["schemas"]["Name"];
            title?: components["schemas"]["Name"];
            /** @description The first author's surname. */
            author?: components["schemas"]["Name"];
            /** @description The first author's given names. */
            given?: components["schemas"]["Name"];
            year?: components["schemas"]["Year"] | null;
            doi?: components["schemas"]["Name"];
            /** @description A CSL type. */
            type?: components["schemas"]["Name"];
            /** @description The journal or book that it is in. */
            container?: components["schemas"]["Name"];
            volume?: components["schemas"]["Name"];
            issue?: components["schemas"]["Name"];
            pages?: components["schemas"]["Name"];
            edition?: components["schemas"]["Name"];
        };
        /** @description A work that could be cited. */
        Candidate: {
            /** @description The chance that the writer cites this work here. It is null for keyword answers and nearest keys, and for an encoder with no trained weights. */
            confidence: number | null;
            /** @description Quotes from the abstract, a passage and a text that cites it, best first. Failing all, it is the title. */
            evidence: components["schemas"]["Quote"][];
            /** @description What the first quote does for the claim. A work that is offered for its key has none. */
            verdict?: components["schemas"]["Verdict"];
            /** @description The ids of the other records of this work. */
            duplicates?: string[];
        } & components["schemas"]["Item"];
        CellSentences: {
            /** @description The best comes first. */
            sentences: components["schemas"]["Quote"][];
        };
        CellSentencesRequest: {
            /** @description Words to find in the paper. Without them, the sentences are those that best answer the column's question. */
            query?: string;
            /** @default 8 */
            limit?: number;
        } & components["schemas"]["_CellRequest"];
        ChangeCellRequest: {
            /** @enum {unknown} */
            to: "automatic" | "not_found" | "sentence" | "words";
            /** @description For `sentence`, the whole text of one of the paper's sentences. For `words`, the user's own. */
            text?: components["schemas"]["Name"];
            /** @description The cell's revision as the user saw it. If the cell has another by now, the change is refused. */
            revision?: components["schemas"]["Name"] | null;
        } & components["schemas"]["_CellRequest"];
        ChangeColumnRequest: {
            review: components["schemas"]["Name"];
            /** @description The column's id, or its question. */
            column: components["schemas"]["Name"];
            /** @description It takes the place of the question. The user's own cells stay. */
            question?: string | null;
            /** @description Its new place among the questions, from 0. */
            position?: number | null;
            /** @default false */
            remove?: boolean;
        };
        /** @description What is left out stays as it is. */
        ChangeReviewRequest: {
            review: components["schemas"]["Name"];
            name?: string | null;
            /** @description Each becomes a column. One that was removed comes back with the user's cells. */
            questions?: string[];
            /** @description Ids or citekeys of papers to add, or to take back in. */
            include?: components["schemas"]["Name"][];
            exclude?: components["schemas"]["Name"][];
        };
        /** @description Send one setting, with a value that its option of `citecue index` takes. A path must be absolute. */
        ChangeSettingRequest: {
            library?: components["schemas"]["Name"] | null;
            manuscripts?: components["schemas"]["Name"] | null;
            leave_out?: components["schemas"]["Names"] | null;
            encoder?: components["schemas"]["Name"] | null;
            filing?: components["schemas"]["FilingMethod"] | null;
            judge?: components["schemas"]["Name"] | null;
            coresc?: components["schemas"]["Name"] | null;
            /**
             * @description Says that the user has seen the warning. Without it, a change that has one is not made.
             * @default false
             */
            confirmed?: boolean;
        };
        /** @description Send `files`, `path` or `text`. */
        CheckFilesRequest: {
            /** @description A manuscript with the other files of its project, or a project's .zip. */
            files?: components["schemas"]["UploadedFile"][] | null;
            /** @description A manuscript, or a project's folder or .zip, on this computer. */
            path?: components["schemas"]["Name"] | null;
            text?: components["schemas"]["Text"] | null;
            /** @description The format of `text`. */
            format?: components["schemas"]["Format"] | null;
            /** @description One of an earlier reply's `documents`, to check in place of the likeliest. */
            main?: components["schemas"]["Name"] | null;
            /** @default false */
            thorough?: boolean;
            /**
             * @description Asks for a copy of a .docx or .odt, with the findings as comments.
             * @default false
             */
            comments?: boolean;
            /**
             * @description When to answer with what is done.
             * @default 240
             */
            seconds?: number;
        };
        CheckReport: {
            /** @description They include the dismissed ones. There are none until the check is complete. */
            findings: components["schemas"]["ReportedFinding"][];
            summary: string[];
            /** @description The one that was checked, and then the others that were given and are no part of it. */
            documents: string[];
            takes_comments: boolean;
            commented?: string;
        } & components["schemas"]["Round"];
        CheckRequest: {
            /**
             * @description The most suggestions for each finding.
             * @default 3
             */
            limit?: number;
            /**
             * @description Lowers the bar for `needs-citation`.
             * @default false
             */
            thorough?: boolean;
            /**
             * @description Reports each key that the library knows and the document's bibliography lacks, as a `missing-entry`.
             * @default false
             */
            missing_entries?: boolean;
            /**
             * @description Lists the dismissed findings too.
             * @default false
             */
            show_dismissed?: boolean;
        } & components["schemas"]["Manuscript"];
        Citation: {
            /** @description The key of each item, as the document's bibliography has it or would get it. No entry is added. */
            keys: string[];
            /** @description It is null if the citation at the cursor has all the items already, and if a live citation is joined. */
            edit: components["schemas"]["CursorEdit"] | null;
            /** @description The index in `fields` of the live citation beside the cursor, which `field` replaces. */
            joins: number | null;
            /** @description The live citation, for a word processor's draft. It is null if there is nothing to add. */
            field: components["schemas"]["Field"] | null;
        };
        CiteRequest: {
            /** @description The ids or citekeys of the works to cite. With none, the reply has only `joins`. */
            items?: components["schemas"]["Name"][];
            shown?: components["schemas"]["Shown"];
            /** @description A word processor's ZOTERO_PREF properties, joined. */
            preferences?: components["schemas"]["Text"];
            /**
             * @description Whether to add to a live citation that is beside the cursor, or else to make a new one.
             * @default true
             */
            join?: boolean;
        } & components["schemas"]["Cursor"];
        /** @description A work that the draft cites, named in any of three ways. */
        CitedWork: {
            id?: components["schemas"]["Name"] | null;
            citekey?: components["schemas"]["Name"] | null;
            uri?: components["schemas"]["Name"] | null;
            /** @description The sentence that cites it. */
            sentence?: components["schemas"]["Text"];
        };
        /** @description The work at the other end of a citation. */
        Citer: {
            /** @description The sentences that cite. */
            sentences: components["schemas"]["Quote"][];
        } & components["schemas"]["Item"];
        CitingManuscript: {
            path: string;
            sentences: components["schemas"]["Quote"][];
        };
        /** @description The Zotero codes of a document's live citations, in any of their spellings, in order. */
        Codes: components["schemas"]["Text"][];
        Collection: {
            library: string;
            key: string;
            name: string;
            /** @description The key of the collection that holds it, or empty. */
            parent: string;
            path: string;
        };
        Collections: {
            collections: components["schemas"]["Collection"][];
            /** @description Their names, by id. */
            libraries: {
                [key: string]: string;
            };
        };
        CompleteRequest: {
            /** @default 10 */
            limit?: number;
            filter?: components["schemas"]["Filter"];
            /** @description Works that the text does not spell out. Unknown ones are ignored. */
            cited?: components["schemas"]["CitedWork"][];
            /**
             * @description Counts what the project's other files cite too, and gives each suggestion its `cite_as`.
             * @default false
             */
            project?: boolean;
            /**
             * @description Has the entailment model read the best works, which takes a second or more. Ask once the writer pauses.
             * @default false
             */
            second_look?: boolean;
            /** @description Each of its words must start a word of the work's authors, title, year or key. */
            typed?: components["schemas"]["Name"];
        } & components["schemas"]["Cursor"];
        /** @description A .docx or .odt. */
        Content: string;
        Copy: {
            content: components["schemas"]["Content"];
            notices: components["schemas"]["Notices"];
            /** @description With `partial`, the marks that were not filled. */
            left?: components["schemas"]["LeftMark"][];
        };
        CopyRequest: {
            content: components["schemas"]["Content"];
            /** @description The file's name, for messages. */
            name?: components["schemas"]["Name"];
            shown?: components["schemas"]["Shown"];
            citations?: components["schemas"]["FilledMark"][];
            /**
             * @description Leaves a mark whose work is gone or has changed, and lists it in `left`. Otherwise the request is refused.
             * @default false
             */
            partial?: boolean;
        };
        /** @enum {unknown} */
        CoreSc: "Background" | "Motivation" | "Goal" | "Object" | "Hypothesis" | "Method" | "Experiment" | "Model" | "Observation" | "Result" | "Conclusion";
        /** @description The labels that this index has: all eleven, or none while the setting is off or has yet to take effect. */
        CoreScLabels: components["schemas"]["CoreSc"][];
        CorrectedItem: {
            /** @description The sentence that was named, with the move that it now has. */
            sentence: components["schemas"]["Sentence"];
        } & components["schemas"]["WholeItem"];
        CorrectionRequest: {
            /** @description An id or a citekey. */
            item: components["schemas"]["Name"];
            /** @description The `text` of a sentence or a quote from the paper's abstract or body, or words that only that one has. */
            sentence: components["schemas"]["Text"];
            /** @description Null takes the correction back. */
            move?: components["schemas"]["Move"] | null;
        };
        CreateReviewRequest: {
            /** @description By default, the table is named after its search or collection. */
            name?: string;
            /** @description For a collection, send a filter alone. An empty object is the whole library. */
            search?: components["schemas"]["ReviewSearch"] | null;
            /** @description Ids or citekeys of papers that are chosen one by one. */
            items?: components["schemas"]["Name"][];
            /** @description Each becomes a column. */
            questions?: string[];
        };
        /** @description A draft on each side of the cursor. Its `document` need not exist, or be readable. */
        Cursor: {
            /** @description The draft before the cursor. */
            before?: components["schemas"]["Text"] | null;
            /** @description The draft after the cursor. */
            after?: components["schemas"]["Text"] | null;
            /** @description There is one for each U+FFFC in the draft. Even an empty list says that the draft is a word processor's. */
            fields?: components["schemas"]["Codes"] | null;
        } & components["schemas"]["InProject"];
        /** @description A change to the draft, given as strings so that each client can measure them in its own unit. `insert` replaces the text from cursor - length(delete_before) + length(skip) to cursor + length(skip) + length(delete_after). The cursor then belongs right after it. */
        CursorEdit: {
            /** @description The text before the cursor to remove. It is empty if there is any `skip`. */
            delete_before: string;
            /** @description The text after the cursor to keep and pass over, such as the rest of a word. */
            skip: string;
            /** @description The text after `skip` to remove. */
            delete_after: string;
            /** @description In a word processor's draft, U+FFFC stands here for the new field. */
            insert: string;
        };
        DeleteDraftRequest: {
            id: components["schemas"]["DraftId"];
            revision: components["schemas"]["Name"];
        };
        DeleteReviewRequest: {
            review: components["schemas"]["Name"];
        };
        /** @description Where each job last ran. It is null for a job that has not run for this index. */
        Devices: {
            encoding: ("cpu" | "gpu") | null;
            graph_training: ("cpu" | "gpu") | null;
            filing_training: ("cpu" | "gpu") | null;
            /** @enum {unknown} */
            search: "cpu" | "gpu";
        };
        DismissRequest: {
            /** @description The ids that `check` gave. The server keeps no draft, so it cannot tell whether a finding has one of them. */
            findings: string[];
            /**
             * @description Takes their dismissal back.
             * @default false
             */
            restore?: boolean;
        };
        /** @description The reply of a route that has nothing to tell. */
        Done: Record<string, never>;
        /** @description A draft of the page's writing pad. */
        Draft: {
            id: string;
            /** @description The name of the file that it was opened from, or empty. */
            name: string;
            format: components["schemas"]["Format"];
            /** @description Its first words. */
            title: string;
            characters: number;
            /** @description It changes with the text. */
            revision: string;
            /** @description The time in seconds since 1970. */
            saved: number;
        };
        DraftId: string;
        Drafts: {
            drafts: components["schemas"]["Draft"][];
        };
        Duplicates: {
            /** @description Each group is the records of one work. */
            merged: components["schemas"]["Group"][];
            /** @description Each group is look-alikes that are taken for different works. */
            apart: components["schemas"]["Group"][];
            /** @description The number of groups before the limit. */
            total_merged: number;
            total_apart: number;
        };
        DuplicatesRequest: {
            /**
             * @description The most groups in each list.
             * @default 100
             */
            limit?: number;
        };
        /** @description What to write, and where. */
        Edit: {
            text: string;
        } & components["schemas"]["Range"];
        Error: {
            code: components["schemas"]["ErrorCode"];
            /** @description The cause and the fix, to show to the user. */
            message: string;
        };
        ErrorCode: string & (("bad_request" | "bad_filter") | "unauthorized" | "forbidden" | "not_found" | "method_not_allowed" | "request_entity_too_large" | "internal" | ("model_unavailable" | "home_unusable" | "index_damaged") | ("library_unreadable" | "indexer_failed") | "server_unavailable");
        /** @description It first reads any papers that are pending. To show progress, ask `review` until none is. */
        ExportReviewRequest: {
            review: components["schemas"]["Name"];
            /**
             * @description `note` is HTML for a Zotero note.
             * @enum {unknown}
             */
            format: "csv" | "markdown" | "note" | "xlsx";
            /** @description The ids of the rows that the user sees, in their order. By default, they are the table's rows as of now. */
            rows?: components["schemas"]["Name"][] | null;
        };
        ExportedReview: {
            /** @description A name for the file, which every system allows. */
            name: string;
            media_type: string;
            /** @description It is there for every format but .xlsx. */
            text?: string;
            /** @description The .xlsx file, in base64. */
            content?: string;
            rows: number;
            notices: components["schemas"]["Notices"];
        };
        /** @description A refusal or a fault. */
        Failure: {
            error: components["schemas"]["Error"];
        };
        Field: {
            /** @description A code of the form ITEM CSL_CITATION {...} */
            code: string;
            /** @description A stand-in until Zotero's Refresh. */
            text: string;
            /** @description Where the document's style puts citations. In the reply of `cite`, it is the kind of note to make, if any. */
            note: ("endnote" | "footnote") | null;
            /** @description Whether the document keeps citations in bookmarks. */
            bookmark: boolean;
            notices: components["schemas"]["Notices"];
        };
        FieldRequest: {
            items: components["schemas"]["References"];
            /** @description The code of a citation to add them to. */
            add_to?: components["schemas"]["Text"] | null;
            fields?: components["schemas"]["Codes"];
            /** @description The document's ZOTERO_PREF properties, joined. */
            preferences?: components["schemas"]["Text"];
            shown?: components["schemas"]["Shown"];
        };
        FileRequest: {
            /** @description An id or a citekey, to ask about one item. */
            item?: components["schemas"]["Name"] | null;
            /** @default 50 */
            limit?: number;
            filter?: components["schemas"]["Filter"];
        };
        /**
         * @description Names the ways of proposing collections for unfiled items.
         * @enum {unknown}
         */
        FilingMethod: "gcn" | "kernel" | "logistic" | "neighbours";
        FillRequest: {
            /**
             * @description The most suggestions for each mark.
             * @default 5
             */
            limit?: number;
            /**
             * @description The least confidence of a `confident` mark.
             * @default 0.85
             */
            min_confidence?: number;
        } & components["schemas"]["Manuscript"];
        FilledMark: {
            /** @description The mark's offset, as `fill` gave it. */
            start: number;
            items: components["schemas"]["References"];
        };
        /** @description An item must pass every field that is set, and match any one value of a list. Names ignore case, and an unknown name is an error. A year leaves out the items that have none. */
        Filter: {
            /** @description Keys, or else names or paths (Thesis/Methods) if they are unambiguous. Subcollections count. */
            collections?: components["schemas"]["Names"];
            exclude_collections?: components["schemas"]["Names"];
            tags?: components["schemas"]["Names"];
            /** @description Ids or names. */
            libraries?: components["schemas"]["Names"];
            /** @description An unknown id matches nothing. An empty list is no filter. */
            items?: components["schemas"]["Ids"];
            year_from?: components["schemas"]["Year"] | null;
            year_to?: components["schemas"]["Year"] | null;
        };
        /** @description Something to look at in a manuscript. Its place is that of the key, the mark or the sentence. */
        Finding: {
            /** @description The one suggestion of an `old-key` or a `missing-entry` is the same work, under the key to write for it. */
            kind: components["schemas"]["FindingKind"];
            message: string;
            /** @description It is null for a text with no path. */
            file: string | null;
            /** @description The key as it is written. In a .docx or .odt it is the library's citekey, or for `unknown-key` the URI of an item that is neither in the library nor embedded. */
            key: string | null;
            /** @description It is word for word. For a mark alone in a cell or paragraph, it is the text that its context came from. */
            sentence: string | null;
            suggestions: components["schemas"]["Remedy"][];
            /** @description What the cited paper says, to show beside `sentence`. */
            quote?: components["schemas"]["Quote"];
            /** @description It is there if the finding can be dismissed, and lasts for as long as the sentence and its cited work do. */
            id?: string;
            /**
             * @description Only a request with `show_dismissed` gets such a finding.
             * @default false
             */
            dismissed?: boolean;
            /**
             * @description It is true for a mark that is written as a key, such as TODO. With `missing_entries`, it is also true for an `old-key` that the document's bibliography lacks.
             * @default false
             */
            lacks_entry?: boolean;
        } & components["schemas"]["Located"];
        /**
         * @description The kinds of finding. A `missing-entry` is reported only if the request asks for those.
         * @enum {unknown}
         */
        FindingKind: "better-source" | "guessed-entry" | "missing-entry" | "missing-file" | "needs-citation" | "old-key" | "retracted" | "reversed" | "second-hand" | "two-keys" | "unknown-key" | "unread" | "weak-match" | "wrong-author" | "wrong-number" | "wrong-year";
        Findings: {
            findings: components["schemas"]["Finding"][];
            /** @description The files that were checked. */
            files: string[];
            /** @description The number of keys that are cited. */
            citations: number;
            /** @description How many of those were compared with their works in the library. */
            judged: number;
            /** @description How many are of works that the document describes and the library lacks. */
            not_in_library: number;
            /** @description The number of files, commands and typed citations that were not read. Findings and notices name them. */
            unread: number;
            /** @description Whether there are citations, and nothing was left out. Only then does a lack of findings mean a clean pass. */
            fully_checked: boolean;
            /** @description How many of the judged citations are of works that have an abstract and no full text. */
            by_abstract: number;
            /** @description How many are of works that have only a title. */
            by_title: number;
            /** @description The number of findings that the user has dismissed, whether they are listed or not. */
            dismissed: number;
        } & components["schemas"]["Round"];
        Folder: {
            path: string;
            parent: string | null;
            /** @description Folders come first, and hidden entries are left out. */
            entries: components["schemas"]["FolderEntry"][];
            notices: components["schemas"]["Notices"];
        };
        FolderEntry: {
            name: string;
            path: string;
            is_folder: boolean;
        };
        FolderRequest: {
            /** @description The nearest folder at or above it is listed. The default is the user's own. */
            path?: components["schemas"]["Name"];
        };
        /** @enum {string} */
        Format: "plain" | "markdown" | "latex" | "typst" | "org" | "rst" | "notebook";
        Group: {
            items: components["schemas"]["Item"][];
            /** @description A sentence to show to the user. */
            reason: string;
        };
        GuessedItem: {
            /** @description The path of its PDF. */
            file: string;
        } & components["schemas"]["Item"];
        Guesses: {
            /** @description The least sure comes first. */
            items: components["schemas"]["GuessedItem"][];
            /** @description The number of guessed records before the limit. */
            total: number;
        };
        GuessesRequest: {
            /** @default 100 */
            limit?: number;
        };
        IdentifyRequest: {
            entries?: components["schemas"]["BibliographyEntry"][];
            /** @description Keys as the draft at `document` uses them. */
            keys?: components["schemas"]["Name"][];
            /** @description It counts instead of what `document` holds on disk. */
            text?: components["schemas"]["Text"] | null;
        } & components["schemas"]["InProject"];
        Identities: {
            /** @description The id of the work that each entry is, and then that each key means. It is null if the library lacks the work. */
            items: (string | null)[];
        };
        Ids: components["schemas"]["Name"][];
        ImportDraftRequest: {
            content?: string;
            /** @description The file's name, whose suffix gives the format. */
            name?: components["schemas"]["Name"];
        };
        /** @description A draft's place in a project. A key means its entry in the bibliography there, and else the library's item. */
        InProject: {
            /** @description The draft's absolute path. The server finds its project and its bibliography from this. */
            document?: components["schemas"]["Name"] | null;
            /** @description With `before` and `after` the default is `plain`. Otherwise the suffix of `document` decides, if it can. */
            format?: components["schemas"]["Format"] | null;
            /** @description The texts of other files, which count instead of what is on disk. */
            unsaved?: components["schemas"]["UnsavedFile"][];
            /** @description The item id for each key that an editor wrote for an offered work, and that may have no entry yet. */
            promised?: {
                [key: string]: components["schemas"]["Name"];
            };
        };
        IndexingProgress: {
            /** @description The stage's name for programs. It stays the same when the label is reworded. */
            id: components["schemas"]["Stage"];
            /** @description The stage's label, to show to the user. */
            stage: string;
            /** @description This and `total` are the stage's, and count what earlier syncs did too. */
            done: number;
            total: number | null;
            /** @description A rough estimate for the whole sync. It is null in a stage that cannot be timed, such as a download. */
            seconds_left: number | null;
            /** @description It is counted from 1. A step is a run of stages, and one with nothing to do is skipped. */
            step: number;
            steps: number;
            /** @description How much of the whole sync is done, from 0 to 1. It does not fall, even after a pause. */
            share: number;
            /** @description Says all this in words. */
            summary: string;
        };
        Invitation: {
            url: string;
        };
        InvitationRequest: {
            /** @description Where in the page the link leads, such as `#/search?q=naps`. The link itself does not show it. */
            address?: string | null;
        };
        Item: {
            /** @description It is safe in a URL. It is null only for a finding's key that the library lacks. */
            id: string;
            citekey: string;
            title: string;
            /** @description Each is written as 'Family, Given'. These are the editors if there is no author. */
            authors: string[];
            year: number | null;
            /** @description The record as CSL-JSON. */
            csl: {
                [key: string]: unknown;
            };
            tags: string[];
            /** @description The keys of the collections that it is in. */
            collections: string[];
            retracted: boolean;
            /** @description Whether the record was guessed from a PDF, and is not confirmed. Its `csl` then has a `note` that says so. */
            guessed: boolean;
            /** @description The CSL variables of a guessed record that are the likeliest to be wrong. */
            doubtful: string[];
            /** @description Such as "vol. 2", if another work has its title, first author and year. */
            distinction: string;
            /** @description Earlier keys that still name this work. */
            old_citekeys: string[];
            /** @description Keys in the library that are this one with -2, -3 and so on. */
            numbered_keys: string[];
            /** @description Other records that a bibliography's entry for this one could be taken for. */
            lookalikes: components["schemas"]["Lookalike"][];
            /** @description `user` or `group-<id>`. This and the next three fields come from Zotero only. */
            library?: string;
            key?: string;
            uri?: string;
            /** @description A link of the form zotero://select/... */
            link?: string;
        };
        Items: {
            items: components["schemas"]["Item"][];
            total: number;
        };
        JoinRequest: {
            /** @description Two or more ids or citekeys. The key of a work that has left the library passes to the others. */
            items: components["schemas"]["References"];
        };
        LeftMark: {
            start: number;
            /** @description Why it was not filled, to show to the user. */
            reason: string;
        };
        ListedProblem: {
            where: string;
            cause: string;
            /** @description The id of its paper, if it has one. */
            item: string | null;
            title: string | null;
        };
        /** @description A place in either kind of manuscript. */
        Located: components["schemas"]["Range"] | components["schemas"]["OfficePlace"];
        Lookalike: {
            citekey: string;
            /** @description The part of its CSL-JSON that tells which work it is. */
            csl: {
                [key: string]: unknown;
            };
            same_work: boolean;
        };
        /** @description A whole manuscript. With no `text`, its `document` can be a project's folder, which stands for the main file. */
        Manuscript: {
            /** @description It counts instead of what `document` holds on disk. */
            text?: components["schemas"]["Text"] | null;
            content?: components["schemas"]["Content"] | null;
            /** @description The name of the file in `content`, for messages. */
            name?: components["schemas"]["Name"];
            /**
             * @description Whether to report on the files that it includes too.
             * @default true
             */
            includes?: boolean;
            /**
             * @description When to answer with what is done.
             * @default 240
             */
            seconds?: number;
            /** @description It applies to the suggestions only. */
            filter?: components["schemas"]["Filter"];
        } & components["schemas"]["InProject"];
        MapRequest: components["schemas"]["Search"];
        MappedPaper: {
            id: string;
            title: string;
            byline: string;
            retracted: boolean;
            /** @description Both coordinates are from 0 to 1. */
            x: number;
            y: number;
            cluster: number;
            /** @description The positions in `papers` of those that it cites. */
            cites: number[];
        };
        Mark: {
            /** @description Whether `fill --auto` would take the first suggestion. */
            confident: boolean;
            /** @description Why it would not, to show to the user. It is null if it would. */
            reason: string | null;
        } & components["schemas"]["Finding"];
        Marks: {
            marks: components["schemas"]["Mark"][];
        } & components["schemas"]["Round"];
        MissingRequest: {
            /** @default 20 */
            limit?: number;
        };
        /** @description A work that the library's papers cite, and that the library lacks. It has no citekey, and cannot be cited. */
        MissingWork: {
            id: string;
            /** @description It is empty if no reference to the work gives one. */
            title: string;
            /** @description Each is written as 'Family, Given'. */
            authors: string[];
            year: number | null;
            doi: string | null;
            /** @description The citekeys of the library's works that cite it. */
            cited_by: string[];
            /** @description Its entry in one of their reference lists, word for word, for the user to copy. */
            reference: string;
            /** @description Sentences of those works that cite it, best first. */
            evidence: components["schemas"]["Quote"][];
        };
        MissingWorks: {
            /** @description The most cited come first. */
            works: components["schemas"]["MissingWork"][];
            /** @description How many works the library's papers cite and the library lacks. */
            total: number;
            notices: components["schemas"]["Notices"];
        };
        /** @enum {unknown} */
        Move: "background" | "objective" | "method" | "result" | "conclusion" | "other";
        Moves: {
            sentences: components["schemas"]["Sentence"][];
        };
        /** @description Send either `text` or `sentences`. */
        MovesRequest: {
            text?: string | null;
            /** @description A text that is already split. */
            sentences?: string[] | null;
        };
        Name: string;
        Names: components["schemas"]["Name"][];
        /** @description The request of a route that takes no fields. */
        Nothing: Record<string, never>;
        /** @description Sentences to show to the user. */
        Notices: string[];
        /** @description A place in a .docx or .odt. Its offsets are for `copy`. */
        OfficePlace: {
            start: number;
            end: number;
            /** @description It counts from 1, among those that are not empty. A note or text box has the number of its anchor. */
            paragraph: number;
            /** @enum {unknown} */
            part: "body" | "endnote" | "footnote" | "table" | "text box";
            /** @description The paragraph and the part, to show to the user. */
            place: string;
            /** @description Some of the paragraph before this place. */
            before: string;
            /** @description Some of the paragraph after it. */
            after: string;
            /** @description Why no citation can go here, as in a text box of a .docx. `copy` leaves such a mark. */
            obstacle?: string;
            /** @description If the place is a mark, what the writer typed there, such as "(REF)". */
            placeholder?: string;
        };
        PageSecret: {
            secret: string;
        };
        PaperMap: {
            /** @description They are by cluster, and within one the most cited and the most typical come first. */
            papers: components["schemas"]["MappedPaper"][];
            /** @description Their names, with the largest first. */
            clusters: string[];
            summary: string;
            notices: components["schemas"]["Notices"];
        };
        PauseRequest: {
            /** @description True pauses indexing, and false resumes it. */
            paused: boolean;
        };
        PdfLink: {
            /** @description An address on this server, which needs no token and opens that file alone. */
            url: string;
        };
        PdfLinkRequest: {
            /** @description A quote's file: link. */
            link: string;
        };
        ProblemGroup: {
            kind: string;
            /** @description Whether something of the user's is missing from the index. */
            is_unread: boolean;
            advice: string;
            problems: components["schemas"]["ListedProblem"][];
        };
        Problems: {
            groups: components["schemas"]["ProblemGroup"][];
        };
        Proof: {
            /** @description The hexadecimal HMAC-SHA256 of `<port>:<challenge>`, with the token as key. */
            proof: string;
            /** @description The same, with the page's secret as key. */
            page_proof?: string;
        };
        Proposal: {
            /** @description The collection's key. */
            collection: string;
            path: string;
            confidence: number;
            /** @description Items that are filed there. */
            resembles: components["schemas"]["Item"][];
        };
        Proposals: {
            /** @description The item with the surest proposal comes first. */
            results: components["schemas"]["UnfiledItem"][];
            /** @description The number of results before the limit. */
            total: number;
            /** @description The number of unfiled items that no collection fits. */
            declined: number;
            notices: components["schemas"]["Notices"];
        };
        /** @description A sentence, with where it comes from. */
        Quote: {
            /** @description It is word for word, with … for any cut. */
            text: string;
            /** @description `text` in three parts, of which the second is the citation mark that means the work in question. Show that part emphasised. */
            marked: string[] | null;
            /** @description It is false until an older index has read the file again, as `source` then says. */
            verbatim: boolean;
            /** @enum {unknown} */
            kind: "abstract" | "body" | "citation" | "highlight" | "manuscript" | "note" | "title";
            /** @description Where it is from, to show to the user. Examples are "abstract", "abstract, page 1", "page 4", "full text", "your note", "your highlight, page 4", "as cited by Smith 2020" and "as cited in thesis.tex". */
            source: string;
            /** @description Only sentences of abstracts and bodies have one. To correct it, send `text` to `corrections`. */
            move: components["schemas"]["Move"] | null;
            /** @description A second move that it may well make too. A filter by either move finds it. */
            also?: components["schemas"]["Move"];
            /** @description Whether the user chose the move. */
            corrected: boolean;
            /** @description It is there for abstracts, bodies, notes and highlights. */
            coresc?: components["schemas"]["CoreSc"] | null;
            /** @description It is counted from 1 in the file. */
            page: number | null;
            /** @description A link of the form zotero://open-pdf/..., or file:///...#page=4 for a PDF that is not in Zotero. */
            link: string | null;
            /** @description For a citation, the id of the item whose file `page` and `link` are in. */
            cited_by?: string;
            /** @description The number that the page is printed with, such as "1004" or "iv". Show this, and `page` only without it. */
            printed_page?: string;
        };
        /** @description A place in a text file. Lines and columns count characters from 1, and the end is exclusive. Offsets are into the text that was sent. In a file read from disk, a line end counts as one. */
        Range: {
            start: number;
            end: number;
            line: number;
            column: number;
            end_line: number;
            end_column: number;
            /** @description In a notebook, it counts all cells from 1. Lines then count within the cell, and offsets are not the file's. */
            cell?: number;
        };
        /** @description A field that is left out stays as it is, and an empty one is removed from the record. */
        RecordRequest: {
            /** @description An id or a citekey, in a folder of PDFs. */
            item: components["schemas"]["Name"];
            title?: components["schemas"]["Name"] | null;
            /** @description Each is written as 'Family, Given' or 'Given Family'. Braces keep an organisation's name whole. */
            authors?: components["schemas"]["Names"] | null;
            /** @description 0 removes it. */
            year?: components["schemas"]["Year"] | null;
            type?: ("article" | "article-journal" | "book" | "chapter" | "document" | "paper-conference" | "report" | "thesis") | null;
            /** @description The journal, the proceedings or the book. */
            container?: components["schemas"]["Name"] | null;
            volume?: components["schemas"]["Name"] | null;
            issue?: components["schemas"]["Name"] | null;
            pages?: components["schemas"]["Name"] | null;
            publisher?: components["schemas"]["Name"] | null;
            doi?: components["schemas"]["Name"] | null;
            /**
             * @description Says that the rest of the record is right too. Until then it counts as guessed.
             * @default false
             */
            confirm?: boolean;
            /**
             * @description Takes back the earlier corrections and the confirmation.
             * @default false
             */
            reset?: boolean;
        };
        /** @description Ids or citekeys. */
        References: components["schemas"]["Name"][];
        /** @description A work to offer for a finding. Its `citekey` is the one that the bibliography has or would get. */
        Remedy: {
            /** @description It is false when nothing in the library seems to fit. A nearest key has none. */
            fits?: boolean;
            /** @description A .docx or .odt has none. */
            edit?: components["schemas"]["Edit"];
        } & components["schemas"]["Candidate"];
        ReportedFinding: {
            kind: string;
            /**
             * @description A fault fails `citecue check`. A guess is a model's, and may be wrong.
             * @enum {unknown}
             */
            severity: "fault" | "guess" | "note";
            place: string;
            message: string;
            /** @description The writer's sentence, if it bears on the finding. */
            sentence: string | null;
            quote: components["schemas"]["Quote"] | null;
            /** @description Each has only the evidence that bears on the finding. */
            remedies: components["schemas"]["Remedy"][];
            id: string | null;
            dismissed: boolean;
        };
        Review: {
            /** @description It is safe in a URL. The page shows the table at `#/table/<id>`. */
            id: string;
            name: string;
            /** @description Says in words where its papers come from. */
            source: string;
            columns: components["schemas"]["ReviewColumn"][];
            /** @description When the user last changed it, in seconds since 1970. */
            changed: number;
        };
        ReviewCell: {
            /** @enum {unknown} */
            state: "no_text" | "not_found" | "pending" | "sentence" | "words";
            /** @description The paper's own sentence, in the state `sentence`. Its `marked` points out the words that answer. */
            quote: components["schemas"]["Quote"] | null;
            /** @description In the state `words`, they are the user's own. In a state with nothing to show, it says so. */
            text: string;
            /** @description Whether the user picked or wrote it. */
            chosen: boolean;
            /** @description It changes with each choice of the user's. */
            revision: string;
        };
        ReviewColumn: {
            id: string;
            question: string;
        };
        ReviewPaper: {
            id: string;
            citekey: string;
            title: string;
            authors: string[];
            year: number | null;
            /** @description Such as "Lindqvist et al. 2019". */
            byline: string;
            doi: string | null;
            retracted: boolean;
            guessed: boolean;
        };
        ReviewRequest: {
            /** @description The table's id, or its name. */
            review: components["schemas"]["Name"];
            /**
             * @description How long to read papers whose cells are not known yet. Ask again while the reply has any `pending`.
             * @default 0
             */
            seconds?: number;
        };
        ReviewRow: {
            /** @description There is one for each column. */
            cells: components["schemas"]["ReviewCell"][];
        } & components["schemas"]["ReviewPaper"];
        /** @description The papers that a table follows: a search's matches, or with a filter alone all that pass it. */
        ReviewSearch: {
            query?: components["schemas"]["Name"];
            moves?: components["schemas"]["Move"][];
            coresc?: components["schemas"]["CoreSc"][];
            filter?: components["schemas"]["Filter"];
        };
        Reviews: {
            /** @description The one that was changed last comes first. */
            reviews: components["schemas"]["Review"][];
        };
        /** @description What was done in the time that the request allowed. */
        Round: {
            /** @description If it is false, ask again. Every reply has all the unknown keys, retractions and marks. */
            complete: boolean;
            progress: components["schemas"]["RoundProgress"];
            notices: components["schemas"]["Notices"];
        };
        RoundProgress: {
            /**
             * @description The draft is read first, then the papers that it cites, and then works are found to suggest.
             * @enum {unknown}
             */
            stage: "papers" | "reading" | "suggesting";
            done: number;
            total: number;
        };
        SaveDraftRequest: {
            /** @description An unknown id starts a draft. */
            id: components["schemas"]["DraftId"];
            text: components["schemas"]["Text"];
            /** @description The default is `markdown`. */
            format?: components["schemas"]["Format"] | null;
            name?: components["schemas"]["Name"];
            /** @description The revision that this text was made from. */
            base?: components["schemas"]["Name"];
            /** @description A random name for the tab, which may replace its own last save. */
            editor?: components["schemas"]["Name"];
            /**
             * @description Counts that tab's edits. An edit that arrives after a later one is ignored.
             * @default 0
             */
            number?: number;
        };
        Search: {
            /** @description A question or some words. Quotation marks ask for exact words, and a minus sign leaves papers out. */
            query?: components["schemas"]["Text"];
            /** @description The answer should be in a sentence of these moves. With no query, only such sentences are listed. */
            moves?: components["schemas"]["Move"][];
            /** @description A sentence must have one of these. Naming any is a `bad_request` while `coresc_labels` is empty. */
            coresc?: components["schemas"]["CoreSc"][];
            /** @description The most papers to list. The default is 20, or all with no query or with `others`. */
            limit?: number | null;
            /** @description The most papers to list after the matches. By default, they fill a search's limit, and a table has none. */
            others?: number | null;
            filter?: components["schemas"]["Filter"];
        };
        SearchRequest: components["schemas"]["Search"];
        SearchResult: {
            /** @description An abstract's matches are sentences, and all others are quotes. */
            sentences: (components["schemas"]["Sentence"] | components["schemas"]["Quote"])[];
            /** @description Whether this paper is a match: it more likely answers the question than not. Matches come first. */
            close: boolean;
        } & components["schemas"]["Item"];
        SearchResults: {
            results: components["schemas"]["SearchResult"][];
            /** @description With no query, it counts the papers before the limit, some of which may lack a sure sentence. */
            total: number;
            /** @description The number of matches before the limit. */
            matches: number;
            /** @description The number of papers that pass the filter and have only a title to search. */
            without_text: number;
            /** @description Says in words how many papers match, of how many, and how many had no text to search. */
            summary: string;
            coresc_labels: components["schemas"]["CoreScLabels"];
            notices: components["schemas"]["Notices"];
        };
        /** @description A sentence of an abstract, with its move. */
        Sentence: {
            text: string;
            /** @description It is null until the item is tagged. */
            move: components["schemas"]["Move"] | null;
            /** @description A second move that it may well make too. A filter by either move finds it. */
            also?: components["schemas"]["Move"];
            confidence: number | null;
            /** @description It is null while the labels are off, and in the reply of `moves`. */
            coresc: components["schemas"]["CoreSc"] | null;
            /** @description The authors' own heading, taken out of the text. */
            heading: string;
            corrected: boolean;
        };
        Session: {
            token: string;
            /** @description Where in the page the invitation leads. */
            address?: string;
        };
        SettingChange: {
            /** @description If there is one, nothing has changed. Show it, and ask again with `confirmed`. */
            warning: string | null;
        };
        Settings: {
            /** @description It is `sample` for the sample. */
            library: string;
            manuscripts: string;
            leave_out: string[];
            encoder: string;
            filing: components["schemas"]["FilingMethod"];
            judge: string;
            coresc: string;
            /** @description Whether a change is being tried. The values above already show it. */
            is_saving: boolean;
            /** @description Why the last change was given up. */
            refusal: string | null;
            /** @description The names of the libraries and collections that are indexed. */
            can_leave_out: string[];
            /** @description Zotero's data folder, if it was found. */
            zotero_folder: string | null;
            /** @description Whether the server's environment has a key for zotero.org. The key itself is never sent. */
            has_zotero_key: boolean;
        };
        /** @description The chosen items as the user saw them. One that has since become another work is refused, and one that is gone is named by its title. A corrected title passes. */
        Shown: components["schemas"]["ShownItem"][];
        ShownItem: {
            id?: components["schemas"]["Name"];
            title?: components["schemas"]["Name"];
            authors?: components["schemas"]["Name"][];
            year?: components["schemas"]["Year"] | null;
        };
        SimilarItem: {
            similarity: number;
        } & components["schemas"]["Item"];
        /** @description Send either `item` or `text`. */
        SimilarRequest: {
            /** @description An id or a citekey. */
            item?: components["schemas"]["Name"] | null;
            text?: components["schemas"]["Text"] | null;
            /** @default 5 */
            limit?: number;
            filter?: components["schemas"]["Filter"];
        };
        SimilarWorks: {
            /** @description The best comes first. For a text, they are suggestions. For an item, there are none until it is embedded. */
            results: (components["schemas"]["Suggestion"] | components["schemas"]["SimilarItem"])[];
            /** @description It is there for a text. */
            nothing_fits?: boolean;
            notices: components["schemas"]["Notices"];
        };
        SplitRequest: {
            items: components["schemas"]["References"];
        };
        /** @enum {unknown} */
        Stage: "waiting" | "paused" | "library" | "records" | "manuscripts" | "download" | "export" | "embedding" | "files" | "references" | "tagging" | "body_moves" | "citing" | "graph" | "filing" | "judge" | "passages" | "coresc";
        Status: {
            /**
             * @description `ready` means that every stage is done and loaded. In `error`, answers go on from what was indexed, and the sync is tried again each minute.
             * @enum {unknown}
             */
            state: "error" | "indexing" | "ready";
            /** @description With work waiting, `state` stays `indexing` and the stage is Paused. */
            paused: boolean;
            progress: components["schemas"]["IndexingProgress"] | null;
            error: components["schemas"]["Error"] | null;
            /** @description The number of records. */
            items: number;
            /** @description The number that are left once duplicates are merged and empty records are dropped. */
            works: number;
            /** @description The number of works that have vectors. */
            embedded: number;
            library: string | null;
            encoder: string | null;
            /** @description It changes whenever a new index is loaded. */
            edition: number | string;
            /** @description Counts of what was skipped or repaired. */
            problems: {
                [key: string]: number;
            };
            devices: components["schemas"]["Devices"];
            /** @description They tell of such things as two works that claim one key, or a GPU that ran out of memory. */
            notices: components["schemas"]["Notices"];
            coresc_labels: components["schemas"]["CoreScLabels"];
        };
        SuggestRequest: {
            /** @default 10 */
            limit?: number;
            filter?: components["schemas"]["Filter"];
            /** @description Works that the text does not spell out. Unknown ones are ignored. */
            cited?: components["schemas"]["CitedWork"][];
            /**
             * @description Counts what the project's other files cite too, and gives each suggestion its `cite_as`.
             * @default false
             */
            project?: boolean;
            /**
             * @description Has the entailment model read the best works, which takes a second or more. Ask once the writer pauses.
             * @default false
             */
            second_look?: boolean;
        } & components["schemas"]["Cursor"];
        Suggestion: {
            /** @description The ids of the other records of this work. */
            duplicates: string[];
            /** @description The ranking's inputs. Their names may change. */
            signals: {
                [key: string]: number;
            };
            /** @description With `project`, the key that the work has in the document's bibliography, or would get there. */
            cite_as?: string;
        } & WithRequired<components["schemas"]["Candidate"], "duplicates">;
        Suggestions: {
            suggestions: components["schemas"]["Suggestion"][];
            /** @description If it is true, the list still has the nearest works. */
            nothing_fits: boolean;
            notices: components["schemas"]["Notices"];
            /** @description Works that fit the claim and are not in the library. Show them apart from `suggestions`. */
            missing: components["schemas"]["MissingWork"][];
            /** @description If it is true, asking again with `second_look` may change the order, the quotes and the verdicts. */
            provisional: boolean;
        };
        Table: {
            /** @description It is empty for .xlsx. */
            text: string;
            /** @description The .xlsx file, in base64. */
            content?: string;
            /** @description The number of papers. */
            rows: number;
            /** @description It is the search's summary. */
            summary: string;
            notices: components["schemas"]["Notices"];
        };
        TableRequest: {
            /**
             * @default csv
             * @enum {unknown}
             */
            format?: "csv" | "markdown" | "xlsx";
        } & components["schemas"]["Search"];
        Text: string;
        UnfiledItem: {
            proposals: components["schemas"]["Proposal"][];
        } & components["schemas"]["Item"];
        UnsavedFile: {
            /** @description An absolute path. */
            document: components["schemas"]["Name"];
            text?: components["schemas"]["Text"];
        };
        UploadedFile: {
            /** @description Its path within the project. */
            name?: components["schemas"]["Name"];
            content?: string;
        };
        /**
         * @description What a quote does for the writer's claim. It is `on-topic` whenever CiteCue is not sure.
         * @enum {unknown}
         */
        Verdict: "contradicts" | "on-topic" | "supports";
        WholeDraft: {
            text: string;
        } & components["schemas"]["Draft"];
        WholeItem: {
            /** @description Its abstract. */
            sentences: components["schemas"]["Sentence"][];
            /** @description Whether the record has no abstract, and this one was found in its file. */
            abstract_from_pdf: boolean;
            coresc_labels: components["schemas"]["CoreScLabels"];
            /** @description The oldest comes first. A duplicated work comes once. */
            cites: components["schemas"]["Citer"][];
            cited_by: components["schemas"]["Citer"][];
            /** @description The manuscripts that cite it. */
            cited_in: components["schemas"]["CitingManuscript"][];
            /** @description The citations among `cites` and `cited_by`, as pairs of ids with the citing one first. */
            neighbour_links: string[][];
            /** @description The items that are set as related in Zotero. */
            related: components["schemas"]["Item"][];
            attachments: components["schemas"]["Attachment"][];
            /** @description Whether it is in a folder of PDFs, so that `record` can correct it. */
            correctable: boolean;
        } & components["schemas"]["Item"];
        WholeReview: {
            /** @description They are in the order of their first authors and years. */
            rows: components["schemas"]["ReviewRow"][];
            excluded: components["schemas"]["ReviewPaper"][];
            /** @description Papers with cells of the user's own that the search or collection no longer has. Including one shows them. */
            left: components["schemas"]["ReviewPaper"][];
            /** @description The number of rows that have a cell still to be read. */
            pending: number;
            /** @description Says in words how many papers there are, and how many have no text or only an abstract. */
            summary: string;
            notices: components["schemas"]["Notices"];
        } & components["schemas"]["Review"];
        Year: number;
        _CellRequest: {
            review: components["schemas"]["Name"];
            /** @description An id or a citekey. */
            item: components["schemas"]["Name"];
            /** @description The column's id, or its question. */
            column: components["schemas"]["Name"];
        };
    };
    responses: {
        /** @description A refusal or a fault */
        Error: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Failure"];
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Abstracts = components['schemas']['Abstracts'];
export type AbstractsRequest = components['schemas']['AbstractsRequest'];
export type Attachment = components['schemas']['Attachment'];
export type BibliographyEntry = components['schemas']['BibliographyEntry'];
export type Candidate = components['schemas']['Candidate'];
export type CellSentences = components['schemas']['CellSentences'];
export type CellSentencesRequest = components['schemas']['CellSentencesRequest'];
export type ChangeCellRequest = components['schemas']['ChangeCellRequest'];
export type ChangeColumnRequest = components['schemas']['ChangeColumnRequest'];
export type ChangeReviewRequest = components['schemas']['ChangeReviewRequest'];
export type ChangeSettingRequest = components['schemas']['ChangeSettingRequest'];
export type CheckFilesRequest = components['schemas']['CheckFilesRequest'];
export type CheckReport = components['schemas']['CheckReport'];
export type CheckRequest = components['schemas']['CheckRequest'];
export type Citation = components['schemas']['Citation'];
export type CiteRequest = components['schemas']['CiteRequest'];
export type CitedWork = components['schemas']['CitedWork'];
export type Citer = components['schemas']['Citer'];
export type CitingManuscript = components['schemas']['CitingManuscript'];
export type Codes = components['schemas']['Codes'];
export type Collection = components['schemas']['Collection'];
export type Collections = components['schemas']['Collections'];
export type CompleteRequest = components['schemas']['CompleteRequest'];
export type Content = components['schemas']['Content'];
export type Copy = components['schemas']['Copy'];
export type CopyRequest = components['schemas']['CopyRequest'];
export type CoreSc = components['schemas']['CoreSc'];
export type CoreScLabels = components['schemas']['CoreScLabels'];
export type CorrectedItem = components['schemas']['CorrectedItem'];
export type CorrectionRequest = components['schemas']['CorrectionRequest'];
export type CreateReviewRequest = components['schemas']['CreateReviewRequest'];
export type Cursor = components['schemas']['Cursor'];
export type CursorEdit = components['schemas']['CursorEdit'];
export type DeleteDraftRequest = components['schemas']['DeleteDraftRequest'];
export type DeleteReviewRequest = components['schemas']['DeleteReviewRequest'];
export type Devices = components['schemas']['Devices'];
export type DismissRequest = components['schemas']['DismissRequest'];
export type Done = components['schemas']['Done'];
export type Draft = components['schemas']['Draft'];
export type DraftId = components['schemas']['DraftId'];
export type Drafts = components['schemas']['Drafts'];
export type Duplicates = components['schemas']['Duplicates'];
export type DuplicatesRequest = components['schemas']['DuplicatesRequest'];
export type Edit = components['schemas']['Edit'];
export type Error = components['schemas']['Error'];
export type ErrorCode = components['schemas']['ErrorCode'];
export type ExportReviewRequest = components['schemas']['ExportReviewRequest'];
export type ExportedReview = components['schemas']['ExportedReview'];
export type Failure = components['schemas']['Failure'];
export type Field = components['schemas']['Field'];
export type FieldRequest = components['schemas']['FieldRequest'];
export type FileRequest = components['schemas']['FileRequest'];
export type FilingMethod = components['schemas']['FilingMethod'];
export type FillRequest = components['schemas']['FillRequest'];
export type FilledMark = components['schemas']['FilledMark'];
export type Filter = components['schemas']['Filter'];
export type Finding = components['schemas']['Finding'];
export type FindingKind = components['schemas']['FindingKind'];
export type Findings = components['schemas']['Findings'];
export type Folder = components['schemas']['Folder'];
export type FolderEntry = components['schemas']['FolderEntry'];
export type FolderRequest = components['schemas']['FolderRequest'];
export type Format = components['schemas']['Format'];
export type Group = components['schemas']['Group'];
export type GuessedItem = components['schemas']['GuessedItem'];
export type Guesses = components['schemas']['Guesses'];
export type GuessesRequest = components['schemas']['GuessesRequest'];
export type IdentifyRequest = components['schemas']['IdentifyRequest'];
export type Identities = components['schemas']['Identities'];
export type Ids = components['schemas']['Ids'];
export type ImportDraftRequest = components['schemas']['ImportDraftRequest'];
export type InProject = components['schemas']['InProject'];
export type IndexingProgress = components['schemas']['IndexingProgress'];
export type Invitation = components['schemas']['Invitation'];
export type InvitationRequest = components['schemas']['InvitationRequest'];
export type Item = components['schemas']['Item'];
export type Items = components['schemas']['Items'];
export type JoinRequest = components['schemas']['JoinRequest'];
export type LeftMark = components['schemas']['LeftMark'];
export type ListedProblem = components['schemas']['ListedProblem'];
export type Located = components['schemas']['Located'];
export type Lookalike = components['schemas']['Lookalike'];
export type Manuscript = components['schemas']['Manuscript'];
export type MapRequest = components['schemas']['MapRequest'];
export type MappedPaper = components['schemas']['MappedPaper'];
export type Mark = components['schemas']['Mark'];
export type Marks = components['schemas']['Marks'];
export type MissingRequest = components['schemas']['MissingRequest'];
export type MissingWork = components['schemas']['MissingWork'];
export type MissingWorks = components['schemas']['MissingWorks'];
export type Move = components['schemas']['Move'];
export type Moves = components['schemas']['Moves'];
export type MovesRequest = components['schemas']['MovesRequest'];
export type Name = components['schemas']['Name'];
export type Names = components['schemas']['Names'];
export type Nothing = components['schemas']['Nothing'];
export type Notices = components['schemas']['Notices'];
export type OfficePlace = components['schemas']['OfficePlace'];
export type PageSecret = components['schemas']['PageSecret'];
export type PaperMap = components['schemas']['PaperMap'];
export type PauseRequest = components['schemas']['PauseRequest'];
export type PdfLink = components['schemas']['PdfLink'];
export type PdfLinkRequest = components['schemas']['PdfLinkRequest'];
export type ProblemGroup = components['schemas']['ProblemGroup'];
export type Problems = components['schemas']['Problems'];
export type Proof = components['schemas']['Proof'];
export type Proposal = components['schemas']['Proposal'];
export type Proposals = components['schemas']['Proposals'];
export type Quote = components['schemas']['Quote'];
export type Range = components['schemas']['Range'];
export type RecordRequest = components['schemas']['RecordRequest'];
export type References = components['schemas']['References'];
export type Remedy = components['schemas']['Remedy'];
export type ReportedFinding = components['schemas']['ReportedFinding'];
export type Review = components['schemas']['Review'];
export type ReviewCell = components['schemas']['ReviewCell'];
export type ReviewColumn = components['schemas']['ReviewColumn'];
export type ReviewPaper = components['schemas']['ReviewPaper'];
export type ReviewRequest = components['schemas']['ReviewRequest'];
export type ReviewRow = components['schemas']['ReviewRow'];
export type ReviewSearch = components['schemas']['ReviewSearch'];
export type Reviews = components['schemas']['Reviews'];
export type Round = components['schemas']['Round'];
export type RoundProgress = components['schemas']['RoundProgress'];
export type SaveDraftRequest = components['schemas']['SaveDraftRequest'];
export type Search = components['schemas']['Search'];
export type SearchRequest = components['schemas']['SearchRequest'];
export type SearchResult = components['schemas']['SearchResult'];
export type SearchResults = components['schemas']['SearchResults'];
export type Sentence = components['schemas']['Sentence'];
export type Session = components['schemas']['Session'];
export type SettingChange = components['schemas']['SettingChange'];
export type Settings = components['schemas']['Settings'];
export type Shown = components['schemas']['Shown'];
export type ShownItem = components['schemas']['ShownItem'];
export type SimilarItem = components['schemas']['SimilarItem'];
export type SimilarRequest = components['schemas']['SimilarRequest'];
export type SimilarWorks = components['schemas']['SimilarWorks'];
export type SplitRequest = components['schemas']['SplitRequest'];
export type Stage = components['schemas']['Stage'];
export type Status = components['schemas']['Status'];
export type SuggestRequest = components['schemas']['SuggestRequest'];
export type Suggestion = components['schemas']['Suggestion'];
export type Suggestions = components['schemas']['Suggestions'];
export type Table = components['schemas']['Table'];
export type TableRequest = components['schemas']['TableRequest'];
export type Text = components['schemas']['Text'];
export type UnfiledItem = components['schemas']['UnfiledItem'];
export type UnsavedFile = components['schemas']['UnsavedFile'];
export type UploadedFile = components['schemas']['UploadedFile'];
export type Verdict = components['schemas']['Verdict'];
export type WholeDraft = components['schemas']['WholeDraft'];
export type WholeItem = components['schemas']['WholeItem'];
export type WholeReview = components['schemas']['WholeReview'];
export type Year = components['schemas']['Year'];
export type CellRequest = components['schemas']['_CellRequest'];
export type ResponseError = components['responses']['Error'];
export type $defs = Record<string, never>;
export interface operations {
    hello: {
        parameters: {
            query?: {
                /** @description A random string. */
                challenge?: string;
                /** @description With any value, this asks for `page_proof` too. */
                page?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proof"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    status: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    sync: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Nothing"];
            };
        };
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    pause: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PauseRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Status"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    invitations: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["InvitationRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    suggest: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SuggestRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Suggestions"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    complete: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CompleteRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Suggestions"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    check: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CheckRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Findings"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    dismiss: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["DismissRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Done"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    fill: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["FillRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Marks"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    cite: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CiteRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Citation"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    field: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["FieldRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Field"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    copy: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CopyRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Copy"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    identify: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["IdentifyRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Identities"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    search: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SearchRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResults"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    table: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TableRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Table"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    similar: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SimilarRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SimilarWorks"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    missing: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["MissingRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MissingWorks"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    items: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Items"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    item: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description An id, a citekey, a DOI, a title, or authors and a year. If several works fit, `not_found` lists them. */
                reference: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WholeItem"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    collections: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Collections"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    abstracts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["AbstractsRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Abstracts"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    file: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["FileRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposals"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    moves: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["MovesRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Moves"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    corrections: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CorrectionRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CorrectedItem"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    guesses: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["GuessesRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Guesses"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    record: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RecordRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WholeItem"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    duplicates: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["DuplicatesRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Duplicates"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    split: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SplitRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Duplicates"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    join: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["JoinRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Duplicates"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    reviews: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reviews"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createReview: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CreateReviewRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    review: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ReviewRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WholeReview"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    changeReview: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ChangeReviewRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    changeColumn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ChangeColumnRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Review"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    cellSentences: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CellSentencesRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CellSentences"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    changeCell: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ChangeCellRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReviewCell"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    exportReview: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ExportReviewRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExportedReview"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteReview: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["DeleteReviewRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Done"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    session: {
        parameters: {
            query?: never;
            header: {
                /** @description The code in an invitation's link. */
                "CiteCue-Invitation": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    pageSecret: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PageSecret"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    pdfLink: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PdfLinkRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PdfLink"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    drafts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Drafts"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    draft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WholeDraft"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    saveDraft: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SaveDraftRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    importDraft: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ImportDraftRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WholeDraft"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteDraft: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["DeleteDraftRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Done"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    checkFiles: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CheckFilesRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CheckReport"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    settings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Settings"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    changeSetting: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ChangeSettingRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SettingChange"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    folder: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["FolderRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Folder"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    problems: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problems"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    map: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["MapRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PaperMap"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    page: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The web page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": unknown;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    pageFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A file of the page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/javascript": unknown;
                    "text/css": unknown;
                    "image/svg+xml": unknown;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    pdf: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                code: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A PDF of the library, for the page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/pdf": unknown;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    zoteroPlugin: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The Zotero plugin */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": unknown;
                };
            };
            default: components["responses"]["Error"];
        };
    };
}
type WithRequired<T, K extends keyof T> = T & {
    [P in K]-?: T[P];
};
